/* Legality is judged here by running the ops on symbols, not by the scheduler's dependences. */
#include "passes/schedule/pipeline.h"
#include "passes/schedule/schedule.h"
#include "unit/schedule/sample.h"

struct outcome {
  uint64_t results[SCHED_MAX_BODY]; /* A hash of each op and all that it read. */
  uint64_t registers[SAMPLE_REGISTERS];
};

static unsigned renamed(const struct sched_renaming *renaming, unsigned op, unsigned reg) {
  for (unsigned i = 0; renaming && i < renaming->count; i++)
    if (renaming->renames[i].from == reg && renaming->renames[i].ops & single_bit(op))
      return renaming->renames[i].to;
  return reg;
}

static struct outcome run(const struct sched_region *region, const struct sched_order *order,
                          const struct sched_renaming *renaming) {
  struct outcome outcome = {{0}, {0}};
  for (unsigned reg = 0; reg < SAMPLE_REGISTERS; reg++)
    outcome.registers[reg] = reg;
  for (unsigned i = 0; i < region->body_count; i++) {
    const unsigned index = order->ops[i];
    const struct sched_op *op = &sched_body(region)[index];
    struct random hash = {index};
    for (unsigned j = 0; j < op->access_count; j++) {
      uint64_t *reg = &outcome.registers[renamed(renaming, index, op->accesses[j].reg)];
      if (op->accesses[j].is_write)
        *reg = random_next(&hash);
      else
        hash.state = random_next(&hash) ^ *reg;
    }
    outcome.results[index] = hash.state;
  }
  for (unsigned reg = 0; reg < SAMPLE_REGISTERS; reg++)
    if (!(region->live_out & single_bit(reg)))
      outcome.registers[reg] = 0;
  return outcome;
}

static bool may_come_next(const struct sched_region *region, const struct sched_order *order,
                          unsigned position, uint64_t placed) {
  const unsigned index = order->ops[position];
  const struct sched_op *op = &sched_body(region)[index];
  return !(placed & single_bit(index)) && !(op->after & ~placed) &&
         (!op->is_glued || (position && order->ops[position - 1] == index - 1));
}

static bool is_legal(const struct sched_region *region, const struct schedule *schedule) {
  uint64_t placed = 0;
  for (unsigned i = 0; i < region->body_count; placed |= single_bit(schedule->order.ops[i++]))
    if (!may_come_next(region, &schedule->order, i, placed))
      return false;
  const struct sched_order given = sched_given_order();
  const struct outcome want = run(region, &given, NULL);
  const struct outcome got = run(region, &schedule->order, &schedule->renaming);
  return memcmp(&want, &got, sizeof want) == 0;
}

static bool share_a_written_register(const struct sched_op *a, const struct sched_op *b) {
  for (unsigned i = 0; i < a->access_count; i++)
    for (unsigned j = 0; j < b->access_count; j++)
      if (a->accesses[i].reg == b->accesses[j].reg &&
          (a->accesses[i].is_write || b->accesses[j].is_write))
        return true;
  return false;
}

struct enumeration {
  const struct sched_region *region;
  struct pipeline *pipeline;
  struct sched_order order;
  struct sched_cost best; /* The least from cold, among orders no slower than this when warm. */
};

static void try_every_order(struct enumeration *all, unsigned position, uint64_t placed) {
  const struct sched_region *region = all->region;
  if (position == region->body_count) {
    const int cold = pipeline_time_cold(all->pipeline, &all->order);
    if (cold < all->best.cold && pipeline_time_warm(all->pipeline, &all->order) <= all->best.warm)
      all->best.cold = cold;
    return;
  }
  for (unsigned op = 0; op < region->body_count; op++) {
    all->order.ops[position] = (uint8_t)op;
    bool is_ready = may_come_next(region, &all->order, position, placed);
    for (unsigned earlier = 0; is_ready && earlier < op; earlier++)
      is_ready = placed & single_bit(earlier) ||
                 !share_a_written_register(&sched_body(region)[earlier], &sched_body(region)[op]);
    if (is_ready)
      try_every_order(all, position + 1, placed | single_bit(op));
  }
}

static void search_equals_every_order_on_small_blocks(void) {
  struct random random = {1};
  unsigned improved = 0;
  for (unsigned trial = 0; trial < 3000; trial++) {
    struct sample sample;
    sample_randomly(&sample, &random, SCHED_ALWAYS_EXACT - trial % 4);
    struct schedule schedule;
    if (schedule_region(&sample.region, &schedule))
      improved += CHECK(schedule_survey(&sample.region).may_improve);
    struct arena *arena = arena_create();
    struct enumeration all = {&sample.region, pipeline_create(arena, &sample.region),
                              .best = schedule.before};
    try_every_order(&all, 0, 0);
    CHECK_EQUAL(pipeline_time_cold(all.pipeline, &schedule.order), all.best.cold);
    CHECK(is_legal(&sample.region, &schedule));
    arena_destroy(arena);
  }
  CHECK(improved > 1000);
}

static void schedules_compute_the_same_and_are_no_slower(void) {
  struct random random = {2};
  unsigned renamings = 0;
  for (unsigned trial = 0; trial < 400; trial++) {
    struct sample sample;
    sample_randomly(&sample, &random, trial % 40 ? 2 + trial % 20 : SCHED_MAX_BODY);
    sample_allow_renaming(&sample);
    struct schedule schedule;
    const bool changed = schedule_region(&sample.region, &schedule);
    const struct sched_cost before = schedule.before;
    const struct sched_cost after = schedule.after;
    CHECK(is_legal(&sample.region, &schedule));
    CHECK(after.cold <= before.cold && after.warm <= before.warm);
    CHECK_EQUAL(changed, after.cold < before.cold || after.warm < before.warm ||
                             after.stalls < before.stalls);
    renamings += schedule.renaming.count > 0;
  }
  CHECK(renamings > 50);
}

/* Two loads and their uses, through one register. */
static void add_false_dependence(struct sample *sample) {
  sample_start(sample, &in_order_cpu);
  sample_add(sample, LOAD, 0, NONE, NONE);
  sample_add(sample, ADD, 1, 0, 1);
  sample_add(sample, LOAD, 0, NONE, NONE);
  sample_add(sample, ADD, 2, 0, 2);
  sample_allow_renaming(sample);
}

static void renames_only_into_a_free_register(void) {
  struct sample sample;
  struct schedule schedule;
  add_false_dependence(&sample);
  sample.region.live_out = low_mask(SAMPLE_REGISTERS) & ~single_bit(5);
  if (CHECK(schedule_region(&sample.region, &schedule)) && CHECK_EQUAL(schedule.renaming.count, 1))
    CHECK_EQUAL(schedule.renaming.renames[0].to, 5);
  sample.region.live_out = low_mask(SAMPLE_REGISTERS);
  CHECK(!schedule_region(&sample.region, &schedule));
}

static void dead_writes_pass_each_other(void) {
  for (int is_dead = 0; is_dead < 2; is_dead++) {
    struct sample sample;
    sample_start(&sample, &in_order_cpu);
    sample_add(&sample, ALONE, 0, NONE, NONE);
    sample_add(&sample, DIVIDE, 0, NONE, NONE);
    sample.accesses[0][0].is_dead = true;
    sample.accesses[1][0].is_dead = is_dead;
    struct schedule schedule;
    CHECK_EQUAL(schedule_region(&sample.region, &schedule), is_dead);
  }
}

/* The CPU would find the second addition by itself, so only the stall counts. */
static void fills_the_gap_behind_a_load(void) {
  struct sample sample;
  sample_start(&sample, &wide_cpu);
  sample_add(&sample, LOAD, 0, NONE, NONE);
  sample_add(&sample, ADD, 1, 0, NONE);
  sample_add(&sample, ADD, 2, NONE, NONE);
  struct schedule schedule;
  CHECK(schedule_region(&sample.region, &schedule));
  CHECK_EQUAL(schedule.after.cold, schedule.before.cold);
  CHECK_EQUAL(schedule.order.ops[1], 2);
}

static void loops_gain_in_their_steady_state_alone(void) {
  struct random random = {3};
  unsigned gains = 0;
  for (unsigned trial = 0; trial < 600; trial++) {
    struct sample sample;
    sample_randomly(&sample, &random, 10);
    struct schedule schedule;
    if (!sample.region.is_loop || !schedule_region(&sample.region, &schedule))
      continue;
    struct arena *arena = arena_create();
    const int warm = pipeline_time_warm(pipeline_create(arena, &sample.region), &schedule.order);
    CHECK_EQUAL(warm, schedule.after.warm);
    gains += schedule.after.cold == schedule.before.cold && warm < schedule.before.warm;
    arena_destroy(arena);
  }
  CHECK(gains > 5);
}

int main(void) {
  RUN(search_equals_every_order_on_small_blocks);
  RUN(schedules_compute_the_same_and_are_no_slower);
  RUN(renames_only_into_a_free_register);
  RUN(dead_writes_pass_each_other);
  RUN(fills_the_gap_behind_a_load);
  RUN(loops_gain_in_their_steady_state_alone);
  return test_status();
}
