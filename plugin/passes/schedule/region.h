/* What the scheduler is given: a run of machine instructions, and the code around it. */
#ifndef ISAOPT_PASSES_SCHEDULE_REGION_H
#define ISAOPT_PASSES_SCHEDULE_REGION_H

#include "desc/cpu.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  SCHED_MAX_BODY = 64, /* So that a set of the body's ops is one word. */
  SCHED_MAX_CONTEXT = 24,
  SCHED_MAX_OPS = SCHED_MAX_BODY + 2 * SCHED_MAX_CONTEXT,
  SCHED_MAX_LEAD_IN = 4,
  SCHED_MAX_REGISTERS = 512,
  SCHED_RENAMABLE_REGISTERS = 64, /* Only those numbered below this are renamed. */
};

struct sched_access {
  uint16_t reg;
  int8_t operand; /* Which result or read of the timing; -1 if that is not known. */
  bool is_write;
  bool is_dead; /* A write that nothing reads. */
  /* These two are for a machine whose word instructions keep the upper half. They change only the
   * timing: what the op then waits for, it has no use for. */
  bool is_whole;  /* It takes in the upper half. */
  bool merges;    /* A write that waits for what the register held. */
  uint64_t names; /* The other registers that could stand here. */
};

/* One machine instruction. */
struct sched_op {
  const struct desc_timing *timing;
  const char *text;
  const struct sched_access *accesses; /* The reads come first. */
  unsigned access_count;
  bool loads, stores, branches;
  bool is_glued;  /* It stays right behind the op before it. */
  uint64_t after; /* The body's ops that it must follow, for reasons other than registers. */
};

struct sched_region {
  const struct desc_cpu *cpu;
  struct flow_kinds *kinds; /* Shared with other regions on that CPU; or null. */
  /* The head is code that runs just before the body, and the tail code that the body runs into
   * without a branch. They are timed with it, but only the body is reordered. */
  const struct sched_op *ops;
  unsigned head_count, body_count, tail_count;
  bool is_loop;      /* The body runs again right after itself. Then there is no head or tail. */
  unsigned lead_in;  /* A loop's trips that fill the window. Twice as many more are timed. */
  bool is_hot;       /* It earns the exact search. */
  uint64_t live_out; /* Of the registers that can be renamed. */
};

/* The body's ops, numbered from 0, in the order in which they are to run. */
struct sched_order {
  uint8_t ops[SCHED_MAX_BODY];
};

static inline const struct sched_op *sched_body(const struct sched_region *region) {
  return region->ops + region->head_count;
}

static inline unsigned sched_op_count(const struct sched_region *region) {
  return region->head_count + region->body_count + region->tail_count;
}

static inline void sched_make_loop(struct sched_region *region) {
  region->is_loop = true;
  region->lead_in = MIN(1 + region->cpu->window / (region->body_count + 1), SCHED_MAX_LEAD_IN);
}

static inline unsigned sched_timed_trips(const struct sched_region *region) {
  return 2 * region->lead_in;
}

/* Whether an order that gains only when warm is worth having: in a loop, and where the CPU stalls
 * on what came before. */
static inline bool sched_minds_warm(const struct sched_region *region) {
  return region->is_loop || (region->cpu->in_order && region->head_count);
}

static inline struct sched_order sched_given_order(void) {
  struct sched_order order;
  for (unsigned i = 0; i < SCHED_MAX_BODY; i++)
    order.ops[i] = (uint8_t)i;
  return order;
}

#endif
