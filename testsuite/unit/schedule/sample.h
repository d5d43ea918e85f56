/* Made-up CPUs, and regions to schedule on them. */
#ifndef ISAOPT_UNIT_SCHEDULE_SAMPLE_H
#define ISAOPT_UNIT_SCHEDULE_SAMPLE_H

#include "passes/schedule/region.h"
#include "support/bits.h"
#include "unit/test.h"

enum { NONE = -1, SAMPLE_REGISTERS = 8 };
enum sample_kind { ADD, LOAD, STORE, DIVIDE, CRACKED, ALONE, BRANCH, SAMPLE_KINDS };

static const struct desc_unit sample_units[] = {{"integer", 2}, {"memory", 1}};
static const struct desc_usage integer_usage[] = {{1, 0, 1}};
static const struct desc_usage memory_usage[] = {{2, 0, 1}};
static const struct desc_usage divide_usage[] = {{1, 0, 3}};
static const struct desc_usage cracked_usage[] = {{2, 0, 1}, {1, 1, 1}};

#define SAMPLE_TIMING(cycles, slots, uses)                                                         \
  .is_modelled = true, .latency = (cycles), .result_latency = {cycles, cycles, cycles, cycles},    \
  .micro_ops = (slots), .usages = (uses), .usage_count = COUNT_OF(uses)

static const struct desc_timing sample_timings[SAMPLE_KINDS] = {
    [ADD] = {SAMPLE_TIMING(1, 1, integer_usage)},
    [LOAD] = {SAMPLE_TIMING(4, 1, memory_usage)},
    [STORE] = {SAMPLE_TIMING(1, 1, memory_usage)},
    [DIVIDE] = {SAMPLE_TIMING(7, 1, divide_usage)},
    [CRACKED] = {SAMPLE_TIMING(5, 2, cracked_usage), .begins_group = true, .read_advance = {3}},
    [ALONE] = {SAMPLE_TIMING(2, 6, integer_usage), .begins_group = true, .ends_group = true},
    [BRANCH] = {.is_modelled = true, .latency = 1, .micro_ops = 1},
};

#define SAMPLE_UNITS .load_latency = 4, .units = sample_units, .unit_count = COUNT_OF(sample_units)

static const struct desc_cpu in_order_cpu = {"in-order", 2, .in_order = true, SAMPLE_UNITS};
static const struct desc_cpu wide_cpu = {"wide", 3, .window = 6, SAMPLE_UNITS};
static const struct desc_cpu grouping_cpu = {"grouping", 4, .group_size = 2, .group_branches = 1,
                                             SAMPLE_UNITS};

struct sample {
  struct sched_region region;
  struct sched_op ops[SCHED_MAX_OPS];
  struct sched_access accesses[SCHED_MAX_OPS][3];
};

static inline void sample_start(struct sample *sample, const struct desc_cpu *cpu) {
  *sample = (struct sample){.region = {.cpu = cpu, .ops = sample->ops, .is_hot = true}};
}

/* Adds `result = first OP second` to the body. Any of the registers may be NONE. */
static inline struct sched_op *sample_add(struct sample *sample, enum sample_kind kind, int result,
                                          int first, int second) {
  const unsigned index = sample->region.head_count + sample->region.body_count++;
  struct sched_op *op = &sample->ops[index];
  *op = (struct sched_op){.timing = &sample_timings[kind],
                          .text = "op",
                          .accesses = sample->accesses[index],
                          .loads = kind == LOAD,
                          .stores = kind == STORE,
                          .branches = kind == BRANCH};
  const int registers[] = {first, second, result};
  for (int i = 0; i < 3; i++)
    if (registers[i] != NONE)
      sample->accesses[index][op->access_count++] = (struct sched_access){
          .reg = (uint16_t)registers[i], .operand = (int8_t)(i % 2), .is_write = i == 2};
  return op;
}

/* Turns the body so far into the head. */
static inline void sample_end_head(struct sample *sample) {
  sample->region.head_count = sample->region.body_count;
  sample->region.body_count = 0;
}

static inline void sample_allow_renaming(struct sample *sample) {
  for (unsigned op = 0; op < SCHED_MAX_OPS; op++)
    for (unsigned i = 0; i < 3; i++)
      sample->accesses[op][i].names =
          low_mask(SAMPLE_REGISTERS) & ~single_bit(sample->accesses[op][i].reg);
}

static inline int sample_register(struct random *random) {
  return random_below(random, 4) ? (int)random_below(random, SAMPLE_REGISTERS) : NONE;
}

static inline void sample_add_random(struct sample *sample, struct random *random) {
  const unsigned earlier = sample->region.body_count;
  const enum sample_kind kind = random_below(random, 3) ? random_below(random, BRANCH) : ADD;
  const int result = kind == STORE ? NONE : sample_register(random);
  const int first = sample_register(random);
  struct sched_op *op = sample_add(sample, kind, result, first, sample_register(random));
  if (earlier && !random_below(random, 5))
    op->after = single_bit(random_below(random, earlier));
  op->is_glued = earlier && !random_below(random, 12);
}

/* On any of the CPUs: a loop, a block behind another, or a block alone. */
static inline void sample_randomly(struct sample *sample, struct random *random, unsigned size) {
  const struct desc_cpu *const cpus[] = {&in_order_cpu, &wide_cpu, &grouping_cpu};
  sample_start(sample, cpus[random_below(random, COUNT_OF(cpus))]);
  const uint64_t shape = random_below(random, 3);
  for (unsigned i = 0; shape == 1 && i < 4; i++)
    sample_add_random(sample, random);
  sample_end_head(sample);
  for (unsigned i = 0; i < size; i++)
    sample_add_random(sample, random);
  if (shape == 0)
    sched_make_loop(&sample->region);
  sample->region.live_out = random_below(random, 1 << SAMPLE_REGISTERS);
  /* What a loop reads before it writes comes round from the trip before. */
  uint64_t written = 0;
  for (unsigned op = 0; sample->region.is_loop && op < size; op++)
    for (unsigned i = 0; i < sample->ops[op].access_count; i++) {
      const struct sched_access access = sample->accesses[op][i];
      *(access.is_write ? &written : &sample->region.live_out) |= single_bit(access.reg) & ~written;
    }
}

#endif
