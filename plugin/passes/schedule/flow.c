#include "passes/schedule/flow.h"

#include "support/bits.h"

#include <sys/param.h>

struct writer {
  uint8_t op_plus_one;
  int8_t result;
};

struct writers {
  struct writer latest[SCHED_MAX_REGISTERS];
  struct writer whole[SCHED_RENAMABLE_REGISTERS];
};

/* Numbers the copies of all units in one word. A unit that finds no room in it is never busy. */
static void number_copies(const struct desc_cpu *cpu, uint64_t copies[DESC_MAX_UNITS]) {
  unsigned used = 0;
  for (unsigned unit = 0; unit < cpu->unit_count; unit++) {
    const unsigned count = cpu->units[unit].count;
    const bool fits = count > 0 && count <= 64 - used;
    copies[unit] = fits ? low_mask(count) << used : 0;
    used += fits ? count : 0;
  }
}

static void add_usages(struct arena *arena, const struct desc_cpu *cpu, struct flow_kind *kind) {
  const struct desc_timing *timing = kind->timing;
  uint64_t copies[DESC_MAX_UNITS] = {0};
  number_copies(cpu, copies);
  kind->usages = ARENA_NEW(arena, struct flow_usage, timing->usage_count);
  for (unsigned i = 0; i < timing->usage_count; i++) {
    const struct desc_usage *stated = &timing->usages[i];
    struct flow_usage usage = {0, (int)stated->start, (int)stated->cycles, 0};
    for (uint64_t units = stated->units; units; units &= units - 1) {
      const uint64_t run = copies[trailing_zeros(units)];
      usage.copies |= run;
      usage.count += run ? cpu->units[trailing_zeros(units)].count : 0;
    }
    if (!usage.copies || !usage.cycles)
      continue;
    kind->span = MAX(kind->span, usage.start + usage.cycles);
    /* Those with the least choice choose first. */
    unsigned at = kind->usage_count++;
    for (; at > 0 && kind->usages[at - 1].count > usage.count; at--)
      kind->usages[at] = kind->usages[at - 1];
    kind->usages[at] = usage;
  }
}

static struct flow_kind *kind_of(struct flow_kinds *kinds, const struct desc_cpu *cpu,
                                 const struct desc_timing *timing) {
  struct flow_kind **place = &kinds->buckets[(uintptr_t)timing % FLOW_BUCKETS];
  for (; *place; place = &(*place)->next)
    if ((*place)->timing == timing)
      return *place;
  struct flow_kind *kind = *place = ARENA_NEW(kinds->arena, struct flow_kind, 1);
  kind->timing = timing;
  kind->latency = (int)timing->latency;
  for (unsigned i = 0; i < DESC_MAX_RESULTS; i++)
    kind->latency = MAX(kind->latency, timing->result_latency[i]);
  kind->span = kind->latency;
  add_usages(kinds->arena, cpu, kind);
  for (unsigned i = 0; i < kind->usage_count; i++) {
    unsigned pool = 0;
    while (pool < kinds->pool_count && kinds->pools[pool]->copies != kind->usages[i].copies)
      pool++;
    if (pool == kinds->pool_count && pool < FLOW_MAX_POOLS)
      kinds->pools[kinds->pool_count++] = &kind->usages[i];
    kind->pools |= pool < FLOW_MAX_POOLS ? single_bit(pool) : 0;
  }
  return kind;
}

static void see_pools(const struct flow_kinds *kinds, struct flow_kind *kind) {
  for (; kind->pools_seen < kinds->pool_count; kind->pools_seen++)
    for (unsigned i = 0; i < kind->usage_count; i++)
      if (!kind->usages[i].start &&
          !(kind->usages[i].copies & ~kinds->pools[kind->pools_seen]->copies))
        kind->issues_on |= single_bit(kind->pools_seen);
}

static inline void note_writes(const struct sched_region *region, unsigned index,
                               struct writers *writers) {
  const struct sched_op *op = &region->ops[index];
  for (const struct sched_access *access = op->accesses; access < op->accesses + op->access_count;
       access++) {
    if (!access->is_write)
      continue;
    writers->latest[access->reg] = (struct writer){(uint8_t)(index + 1), access->operand};
    if (access->is_whole)
      writers->whole[access->reg] = writers->latest[access->reg];
  }
}

static inline void add_input(struct flow_op *flow, const struct sched_region *region,
                             struct writer writer, int operand) {
  if (!writer.op_plus_one)
    return;
  const unsigned producer = writer.op_plus_one - 1U;
  const unsigned latency = desc_dependence_latency(region->ops[producer].timing, writer.result,
                                                   flow->kind->timing, operand);
  const unsigned load = region->cpu->load_latency, taken = region->ops[producer].timing->latency;
  const bool is_slow = taken >= load && (latency > 1 || taken == load);
  flow->inputs[flow->input_count++] =
      (struct flow_input){(uint16_t)producer, is_slow, (int)latency};
}

static void add_inputs(struct arena *arena, struct flow_op *flow, const struct sched_region *region,
                       const struct sched_op *op, const struct writers *writers) {
  flow->inputs = ARENA_NEW(arena, struct flow_input, 2 * op->access_count);
  for (const struct sched_access *access = op->accesses; access < op->accesses + op->access_count;
       access++) {
    if (access->is_write && !access->merges)
      continue;
    const struct writer latest = writers->latest[access->reg];
    add_input(flow, region, latest, access->operand);
    if (access->is_whole && writers->whole[access->reg].op_plus_one != latest.op_plus_one)
      add_input(flow, region, writers->whole[access->reg], access->operand);
  }
}

static void measure_paths(struct flow_op *ops, unsigned first, unsigned end) {
  for (unsigned i = first; i < end; i++)
    for (unsigned j = 0; j < ops[i].input_count; j++) {
      const struct flow_input input = ops[i].inputs[j];
      if (input.producer >= first && input.producer < i)
        ops[i].depth = MAX(ops[i].depth, ops[input.producer].depth + input.latency);
    }
  for (unsigned i = end; i-- > first;)
    for (unsigned j = 0; j < ops[i].input_count; j++) {
      const struct flow_input input = ops[i].inputs[j];
      if (input.producer < i)
        ops[input.producer].height = MAX(ops[input.producer].height, ops[i].height + input.latency);
    }
}

struct flow_op *flow_create(struct arena *arena, const struct sched_region *region,
                            struct flow_kinds *kinds) {
  const unsigned count = sched_op_count(region);
  struct flow_op *ops = ARENA_NEW(arena, struct flow_op, count);
  struct writers writers = {0};
  for (unsigned i = 0; region->is_loop && i < count; i++)
    note_writes(region, i, &writers);
  for (unsigned i = 0; i < count; i++) {
    const struct sched_op *op = &region->ops[i];
    ops[i].kind = kind_of(kinds, region->cpu, op->timing);
    ops[i].height = ops[i].kind->latency;
    add_inputs(arena, &ops[i], region, op, &writers);
    note_writes(region, i, &writers);
  }
  for (unsigned i = 0; i < count; i++)
    see_pools(kinds, ops[i].kind);
  measure_paths(ops, region->head_count, count);
  return ops;
}
