#include "passes/schedule/pipeline.h"

#include "passes/schedule/flow.h"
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

struct pipeline {
  const struct sched_region *region;
  const struct flow_op *ops;
  uint8_t tallest_first[SCHED_MAX_BODY]; /* The body's ops. */
  int issues[SCHED_MAX_OPS];
  struct pipeline_step *steps; /* Step 0 is the empty state. */
  unsigned length, work;
  struct reservation *reservations;
  uint64_t *busy; /* By cycle. */
  int horizon;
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

static struct pipeline *start(struct arena *arena, const struct sched_region *region,
                              const struct flow_op *ops) {
  struct pipeline *pipeline = ARENA_NEW(arena, struct pipeline, 1);
  pipeline->region = region;
  pipeline->ops = ops;
  const unsigned count = sched_op_count(region);
  const unsigned trips = region->is_loop ? PIPELINE_LOOP_TRIPS : 1;
  unsigned usages = 0;
  unsigned one_by_one = 0;
  for (unsigned op = 0; op < count; op++) {
    pipeline->issues[op] = NEVER_ISSUED;
    usages += ops[op].usage_count;
    one_by_one += region->ops[op].timing->micro_ops + ops[op].span + RETIRE_DELAY;
  }
  pipeline->horizon = (int)MIN(trips * one_by_one, HORIZON);
  pipeline->busy = ARENA_NEW(arena, uint64_t, pipeline->horizon);
  pipeline->steps = ARENA_NEW(arena, struct pipeline_step, trips * count + 1);
  pipeline->reservations = ARENA_NEW(arena, struct reservation, trips * usages);
  sort_by_height(pipeline);
  return pipeline;
}

struct pipeline *pipeline_create(struct arena *arena, const struct sched_region *region) {
  return start(arena, region, flow_create(arena, region));
}

struct pipeline *pipeline_another(struct arena *arena, const struct pipeline *pipeline) {
  return start(arena, pipeline->region, pipeline->ops);
}

static void toggle(uint64_t *busy, struct reservation reservation) {
  for (int cycle = reservation.from; cycle < reservation.until; cycle++)
    busy[cycle] ^= reservation.copy;
}

/* Frees the units that `step`, the last, has taken. */
static void release(struct pipeline *pipeline, struct pipeline_step *step) {
  if (step->taken)
    pipeline->busy[step->issue] ^= step->taken;
  while (step->reservation_count > step[-1].reservation_count)
    toggle(pipeline->busy, pipeline->reservations[--step->reservation_count]);
}

/* Gives the copy that it took, or 0. */
static uint64_t reserve_span(struct pipeline *pipeline, const struct flow_usage *usage,
                             struct pipeline_step *step) {
  const int from = step->issue + usage->start;
  const int until = MIN(from + usage->cycles, pipeline->horizon);
  uint64_t idle = usage->copies;
  for (int cycle = from; cycle < until; cycle++)
    idle &= ~pipeline->busy[cycle];
  const struct reservation taken = {idle & -idle, from, until};
  toggle(pipeline->busy, pipeline->reservations[step->reservation_count++] = taken);
  return taken.copy;
}

static bool try_reserve(struct pipeline *pipeline, const struct flow_op *op,
                        struct pipeline_step *step) {
  step->taken = 0;
  if (step->issue >= pipeline->horizon)
    return true;
  uint64_t *now = &pipeline->busy[step->issue];
  uint64_t own = 0;
  for (const struct flow_usage *usage = op->usages, *end = usage + op->usage_count; usage < end;
       usage++) {
    uint64_t copy = usage->copies & ~*now;
    if (usage->start + usage->cycles == 1) {
      copy &= -copy;
      *now |= copy;
      step->taken |= copy;
    } else {
      copy = reserve_span(pipeline, usage, step);
    }
    /* An op that asks for more copies than exist makes do with those that it holds itself. */
    if (!copy && usage->copies & ~own) {
      release(pipeline, step);
      return false;
    }
    own |= copy;
  }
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

static int operands_ready(const struct pipeline *pipeline, const struct flow_op *op, int cycle) {
  for (unsigned i = 0; i < op->input_count; i++)
    cycle = MAX(cycle, pipeline->issues[op->inputs[i].producer] + op->inputs[i].latency);
  return cycle;
}

int pipeline_ready(const struct pipeline *pipeline, unsigned op) {
  return operands_ready(pipeline, &pipeline->ops[op], pipeline->steps[pipeline->length].cycle);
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

  step->ready = operands_ready(pipeline, flow, 0);
  int issue = MAX(step->ready, step->cycle);
  if (op->stores) /* A store passes no older access. */
    issue = MAX(issue, step->last_memory_issue);
  for (step->issue = issue; !try_reserve(pipeline, flow, step); step->issue++)
    issue++;
  if (cpu->in_order && issue > step->cycle)
    start_cycle(step, issue);
  take_slots(cpu, op, step);

  if (op->loads || op->stores)
    step->last_memory_issue = MAX(step->last_memory_issue, issue);
  step->done = issue + flow->latency;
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
    release(pipeline, step);
  }
}

unsigned pipeline_length(const struct pipeline *pipeline) { return pipeline->length; }

const struct pipeline_step *pipeline_step(const struct pipeline *pipeline, unsigned length) {
  return &pipeline->steps[length];
}

unsigned pipeline_work(const struct pipeline *pipeline) { return pipeline->work; }

int pipeline_height(const struct pipeline *pipeline, unsigned op) {
  return pipeline->ops[op].height;
}

/* Of the N tallest ops, one is dispatched last, and it is at least as tall as the Nth. */
int pipeline_bound(const struct pipeline *pipeline, uint64_t remaining) {
  const struct sched_region *region = pipeline->region;
  const struct pipeline_step *now = &pipeline->steps[pipeline->length];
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

/* The same argument, for the ops that must start on one of `copies` as they issue. */
static int floor_of_units(const struct pipeline *pipeline, uint64_t copies) {
  const unsigned count = population(copies);
  int floor = 0;
  int earliest = INT_MAX;
  unsigned taken = 0;
  for (unsigned i = 0; i < pipeline->region->body_count; i++) {
    const struct flow_op *op =
        &pipeline->ops[pipeline->region->head_count + pipeline->tallest_first[i]];
    bool uses = false;
    for (unsigned j = 0; !uses && j < op->usage_count && op->usages[j].count <= count; j++)
      uses = !op->usages[j].start && !(op->usages[j].copies & ~copies);
    if (!uses)
      continue;
    earliest = MIN(earliest, op->depth);
    const int last_issue = earliest + (int)(taken++ / count);
    floor = MAX(floor, MIN(last_issue, HORIZON) + op->height);
  }
  return floor;
}

int pipeline_floor(struct pipeline *pipeline) {
  const struct sched_region *region = pipeline->region;
  pipeline_cut(pipeline, 0);
  int floor = pipeline_bound(pipeline, UINT64_MAX);
  uint64_t tried[DESC_MAX_UNITS];
  unsigned tried_count = 0;
  for (unsigned i = 0; i < region->body_count; i++) {
    const struct flow_op *op = &pipeline->ops[region->head_count + i];
    for (unsigned j = 0; j < op->usage_count && tried_count < DESC_MAX_UNITS; j++) {
      const uint64_t copies = op->usages[j].copies;
      if (op->usages[j].count >= region->body_count)
        continue;
      unsigned at = 0;
      while (at < tried_count && tried[at] != copies)
        at++;
      if (at < tried_count)
        continue;
      tried[tried_count++] = copies;
      const int found = floor_of_units(pipeline, copies);
      floor = MAX(floor, found);
    }
  }
  return floor;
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
    const int first = pipeline_time_cold(pipeline, order);
    int last = first;
    for (unsigned trip = 1; trip < PIPELINE_LOOP_TRIPS; trip++)
      last = run_body(pipeline, order, 0);
    return last - first;
  }
  if (!region->head_count)
    return 0;
  pipeline_cut(pipeline, 0);
  for (unsigned op = 0; op < region->head_count; op++)
    pipeline_push(pipeline, op);
  return run_body(pipeline, order, 0);
}
