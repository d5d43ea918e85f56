#include "passes/schedule/pipeline.h"

#include "support/bits.h"

#include <limits.h>
#include <sys/param.h>

enum {
  NEVER_ISSUED = INT_MIN / 2,
  HORIZON = 512,    /* Past this cycle at the latest, units are taken to be free. */
  RETIRE_DELAY = 2, /* From an op's result until its place in the window is free. */
};

struct reservation {
  uint64_t copy;
  int from, until;
};

static void sort_by_height(struct pipeline *pipeline) {
  const struct flow_op *body = pipeline->ops + pipeline->region->head_count;
  uint8_t *sorted = pipeline->tallest_first;
  for (unsigned op = 0; op < pipeline->region->body_count; op++) {
    unsigned at = op;
    for (; at > 0 && body[sorted[at - 1]].height < body[op].height; at--)
      sorted[at] = sorted[at - 1];
    sorted[at] = (uint8_t)op;
  }
}

struct pipeline *pipeline_another(struct arena *arena, const struct pipeline *model) {
  struct pipeline *pipeline = ARENA_COPY(arena, model, 1);
  pipeline->length = pipeline->work = 0;
  const struct sched_region *region = pipeline->region;
  const unsigned count = sched_op_count(region);
  const unsigned trips = region->is_loop ? region->lead_in + sched_timed_trips(region) : 1;
  unsigned usages = 0;
  unsigned one_by_one = 0;
  pipeline->issues = ARENA_NEW(arena, int, count);
  for (unsigned op = 0; op < count; op++) {
    const struct flow_kind *kind = pipeline->ops[op].kind;
    pipeline->issues[op] = NEVER_ISSUED;
    usages += kind->usage_count;
    one_by_one += kind->timing->micro_ops + kind->span + RETIRE_DELAY;
  }
  pipeline->horizon = (int)MIN(trips * one_by_one, HORIZON);
  pipeline->busy = ARENA_NEW(arena, uint64_t, pipeline->horizon);
  pipeline->steps = ARENA_NEW(arena, struct pipeline_step, trips * count + 1);
  pipeline->reservations = ARENA_NEW(arena, struct reservation, trips * usages);
  return pipeline;
}

struct pipeline pipeline_outline(struct arena *arena, const struct sched_region *region) {
  struct flow_kinds *kinds = region->kinds ? region->kinds : ARENA_NEW(arena, struct flow_kinds, 1);
  kinds->arena = region->kinds ? kinds->arena : arena;
  struct pipeline outline = {region, kinds, .ops = flow_create(arena, region, kinds)};
  sort_by_height(&outline);
  return outline;
}

struct pipeline *pipeline_create(struct arena *arena, const struct sched_region *region) {
  const struct pipeline outline = pipeline_outline(arena, region);
  return pipeline_another(arena, &outline);
}

static void toggle(uint64_t *busy, struct reservation reservation) {
  for (int cycle = reservation.from; cycle < reservation.until; cycle++)
    busy[cycle] ^= reservation.copy;
}

static void release_spans(struct pipeline *pipeline, unsigned from, unsigned end) {
  for (; from < end; from++)
    toggle(pipeline->busy, pipeline->reservations[from]);
}

/* Takes a copy other than those `spoken_for`, and gives it; or 0. */
static uint64_t reserve_span(struct pipeline *pipeline, const struct flow_usage *usage, int issue,
                             uint64_t spoken_for, unsigned reservation) {
  const int from = issue + usage->start;
  const int until = MIN(from + usage->cycles, pipeline->horizon);
  uint64_t idle = usage->copies & ~spoken_for;
  for (int cycle = from; cycle < until; cycle++)
    idle &= ~pipeline->busy[cycle];
  const struct reservation taken = {idle & -idle, from, until};
  toggle(pipeline->busy, pipeline->reservations[reservation] = taken);
  return taken.copy;
}

static bool try_reserve(struct pipeline *pipeline, const struct flow_kind *kind, int issue,
                        struct pipeline_step *step) {
  uint64_t *now = &pipeline->busy[issue];
  uint64_t own = 0, taken = 0;
  unsigned reservations = step->reservation_count;
  for (const struct flow_usage *usage = kind->usages, *end = usage + kind->usage_count; usage < end;
       usage++) {
    uint64_t copy = usage->copies & ~(*now | taken);
    if (usage->start + usage->cycles == 1)
      taken |= copy &= -copy;
    else
      copy = reserve_span(pipeline, usage, issue, usage->start ? 0 : taken, reservations++);
    /* An op that asks for more copies than exist makes do with those that it holds itself. */
    if (!copy && usage->copies & ~own) {
      release_spans(pipeline, step->reservation_count, reservations);
      return false;
    }
    own |= copy;
  }
  *now |= step->taken = taken;
  step->reservation_count = reservations;
  return true;
}

static void start_cycle(struct pipeline_step *step, int cycle) {
  step->cycle = cycle;
  step->slots = step->group_slots = step->branch_slots = 0;
}

static unsigned slots_needed(const struct desc_cpu *cpu, const struct desc_timing *timing) {
  return MIN(timing->micro_ops, cpu->issue_width);
}

/* A cycle has room for a whole number of groups. Without groups, the cycle is one. */
static void close_group(const struct desc_cpu *cpu, struct pipeline_step *step) {
  const unsigned stride = cpu->group_size + cpu->group_branches;
  const unsigned used = step->group_slots + step->branch_slots;
  if (!used)
    return;
  step->slots += used < stride ? stride - used : 0;
  if (!stride || step->slots + stride > cpu->issue_width)
    step->slots = cpu->issue_width;
  step->group_slots = step->branch_slots = 0;
}

static bool takes_branch_slot(const struct desc_cpu *cpu, const struct sched_op *op,
                              const struct pipeline_step *step) {
  return op->branches && step->branch_slots < cpu->group_branches;
}

/* Waits for a cycle, and a group in it, with room for the op. */
static void find_slots(const struct desc_cpu *cpu, const struct sched_op *op,
                       struct pipeline_step *step) {
  const unsigned needed = slots_needed(cpu, op->timing);
  const bool fills_group = cpu->group_size && !takes_branch_slot(cpu, op, step) &&
                           step->group_slots + needed > cpu->group_size;
  if (fills_group || op->timing->begins_group)
    close_group(cpu, step);
  if (step->slots + needed > cpu->issue_width)
    start_cycle(step, step->cycle + 1);
}

static void take_slots(const struct desc_cpu *cpu, const struct sched_op *op,
                       struct pipeline_step *step) {
  const unsigned micro_ops = op->timing->micro_ops;
  *(takes_branch_slot(cpu, op, step) ? &step->branch_slots : &step->group_slots) += micro_ops;
  for (step->slots += micro_ops; step->slots > cpu->issue_width; step->slots -= cpu->issue_width)
    step->cycle++;
  if (op->timing->ends_group)
    close_group(cpu, step);
}

static void wait_for_window(const struct pipeline *pipeline, struct pipeline_step *step) {
  const unsigned window = pipeline->region->cpu->window;
  while (window && step->retired < pipeline->length &&
         step->micro_ops - pipeline->steps[step->retired].micro_ops > window) {
    const int freed = pipeline->steps[++step->retired].finish + RETIRE_DELAY;
    if (freed > step->cycle)
      start_cycle(step, freed);
  }
}

static int operands_ready(const int *issues, const struct flow_op *op, int cycle) {
  for (unsigned i = 0; i < op->input_count; i++)
    cycle = MAX(cycle, issues[op->inputs[i].producer] + op->inputs[i].latency);
  return cycle;
}

int pipeline_ready(const struct pipeline *pipeline, unsigned op) {
  return operands_ready(pipeline->issues, &pipeline->ops[op],
                        pipeline->steps[pipeline->length].cycle);
}

const struct pipeline_step *pipeline_push(struct pipeline *pipeline, unsigned index) {
  const struct desc_cpu *cpu = pipeline->region->cpu;
  const struct sched_op *op = &pipeline->region->ops[index];
  const struct flow_op *flow = &pipeline->ops[index];
  struct pipeline_step *step = &pipeline->steps[pipeline->length + 1];
  *step = step[-1];
  step->op = index;
  step->micro_ops += op->timing->micro_ops;
  find_slots(cpu, op, step);
  wait_for_window(pipeline, step);
  step->dispatch = step->cycle;

  step->ready = operands_ready(pipeline->issues, flow, 0);
  int issue = MAX(step->ready, step->cycle);
  if (op->stores) /* A store passes no older access. */
    issue = MAX(issue, step->last_memory_issue);
  step->taken = 0;
  while (issue < pipeline->horizon && !try_reserve(pipeline, flow->kind, issue, step))
    issue++;
  step->issue = issue;
  if (cpu->in_order && issue > step->cycle)
    start_cycle(step, issue);
  take_slots(cpu, op, step);

  if (op->loads || op->stores)
    step->last_memory_issue = MAX(step->last_memory_issue, issue);
  step->done = issue + flow->kind->latency;
  step->finish = MAX(step->finish, step->done);
  step->reach = MAX(step->reach, issue + flow->height);
  step->earlier_issue = pipeline->issues[index];
  pipeline->issues[index] = issue;
  pipeline->length++;
  pipeline->work++;
  return step;
}

void pipeline_cut(struct pipeline *pipeline, unsigned length) {
  for (; pipeline->length > length; pipeline->length--) {
    struct pipeline_step *step = &pipeline->steps[pipeline->length];
    pipeline->issues[step->op] = step->earlier_issue;
    if (step->taken)
      pipeline->busy[step->issue] ^= step->taken;
    release_spans(pipeline, step[-1].reservation_count, step->reservation_count);
  }
}

/* Of the N tallest ops, one is dispatched last, and it is at least as tall as the Nth. */
int pipeline_bound(const struct pipeline *pipeline, const struct pipeline_step *now,
                   uint64_t remaining) {
  const struct sched_region *region = pipeline->region;
  int bound = now->reach;
  int cycle = now->cycle;
  unsigned slots = now->slots;
  for (unsigned i = 0; i < region->body_count; i++) {
    if (!(remaining & single_bit(pipeline->tallest_first[i])))
      continue;
    const unsigned op = region->head_count + pipeline->tallest_first[i];
    slots += slots_needed(region->cpu, region->ops[op].timing);
    if (slots > region->cpu->issue_width) {
      slots -= region->cpu->issue_width;
      cycle++;
    }
    bound = MAX(bound, cycle + pipeline->ops[op].height);
  }
  return bound;
}

/* The same argument holds for the ops that must start on a copy from one pool as they issue. */
int pipeline_floor(const struct pipeline *pipeline) {
  const unsigned count = pipeline->region->body_count;
  const struct flow_op *body = pipeline->ops + pipeline->region->head_count;
  int floor = pipeline_bound(pipeline, &(struct pipeline_step){0}, UINT64_MAX);
  uint64_t pools = 0;
  for (unsigned i = 0; i < count; i++)
    pools |= body[i].kind->pools;
  for (; pools; pools &= pools - 1) {
    const unsigned pool = trailing_zeros(pools);
    const unsigned copies = pipeline->kinds->pools[pool]->count;
    int earliest = INT_MAX;
    for (unsigned i = 0, taken = 0; copies < count && i < count; i++) {
      const struct flow_op *op = &body[pipeline->tallest_first[i]];
      if (!(op->kind->issues_on >> pool & 1))
        continue;
      earliest = MIN(earliest, op->depth);
      /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the reader refuses an empty pool. */
      const int last_issue = earliest + (int)(taken++ / copies);
      floor = MAX(floor, MIN(last_issue, HORIZON) + op->height);
    }
  }
  return floor;
}

int pipeline_loop_floor(const struct pipeline *pipeline) {
  const struct sched_region *region = pipeline->region;
  const unsigned trips = sched_timed_trips(region);
  int issues[SCHED_MAX_BODY];
  for (unsigned op = 0; op < region->body_count; op++)
    issues[op] = NEVER_ISSUED;
  int start = 0, finish = 0;
  for (unsigned trip = 0; trip < region->lead_in + trips; trip++) {
    start = trip == region->lead_in ? finish : start;
    for (unsigned op = 0; op < region->body_count; op++) {
      issues[op] = operands_ready(issues, &pipeline->ops[op], 0);
      finish = MAX(finish, issues[op] + pipeline->ops[op].kind->latency);
    }
  }
  unsigned slots = 0, takers[FLOW_MAX_POOLS] = {0};
  for (unsigned op = 0; op < region->body_count; op++) {
    slots += region->ops[op].timing->micro_ops;
    for (uint64_t pools = pipeline->ops[op].kind->issues_on; pools; pools &= pools - 1)
      takers[trailing_zeros(pools)]++;
  }
  const unsigned group = region->cpu->group_size;
  if (group && region->ops[region->body_count - 1].timing->ends_group)
    slots = roundup(slots, group);
  unsigned floor = trips * slots / region->cpu->issue_width;
  for (unsigned pool = 0; pool < pipeline->kinds->pool_count; pool++)
    floor = MAX(floor, trips * takers[pool] / pipeline->kinds->pools[pool]->count);
  return MAX((int)floor, finish - start);
}

uint64_t pipeline_stalls(const struct pipeline *pipeline, const struct sched_order *order) {
  const struct sched_region *region = pipeline->region;
  uint64_t stalls = 0;
  for (unsigned i = 1; i < region->body_count; i++) {
    const struct flow_op *op = &pipeline->ops[region->head_count + order->ops[i]];
    for (const struct flow_input *input = op->inputs; input < op->inputs + op->input_count; input++)
      if (input->is_slow && input->producer == region->head_count + order->ops[i - 1])
        stalls |= single_bit(i);
  }
  return stalls;
}

/* Pushes the body from position `from`, and the tail. */
static int run_body(struct pipeline *pipeline, const struct sched_order *order, unsigned from) {
  const struct sched_region *region = pipeline->region;
  for (unsigned i = from; i < region->body_count; i++)
    pipeline_push(pipeline, region->head_count + order->ops[i]);
  for (unsigned op = region->head_count + region->body_count; op < sched_op_count(region); op++)
    pipeline_push(pipeline, op);
  return pipeline->steps[pipeline->length].finish;
}

unsigned pipeline_rewind(struct pipeline *pipeline, const struct sched_order *order) {
  const struct sched_region *region = pipeline->region;
  unsigned same = 0;
  while (same < MIN(pipeline->length, region->body_count) &&
         pipeline->steps[same + 1].op == region->head_count + order->ops[same])
    same++;
  pipeline_cut(pipeline, same);
  return same;
}

int pipeline_time_cold(struct pipeline *pipeline, const struct sched_order *order) {
  return run_body(pipeline, order, pipeline_rewind(pipeline, order));
}

int pipeline_time_warm(struct pipeline *pipeline, const struct sched_order *order) {
  const struct sched_region *region = pipeline->region;
  if (region->is_loop) {
    int last = pipeline_time_cold(pipeline, order);
    for (unsigned trip = 1; trip < region->lead_in + sched_timed_trips(region); trip++)
      last = run_body(pipeline, order, 0);
    return last - pipeline->steps[region->lead_in * region->body_count].finish;
  }
  if (!region->head_count)
    return 0;
  pipeline_cut(pipeline, 0);
  for (unsigned op = 0; op < region->head_count; op++)
    pipeline_push(pipeline, op);
  return run_body(pipeline, order, 0);
}
