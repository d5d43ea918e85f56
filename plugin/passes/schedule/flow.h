/* The ops of a region as the pipeline needs them: who waits for whom, and on which units. */
#ifndef ISAOPT_PASSES_SCHEDULE_FLOW_H
#define ISAOPT_PASSES_SCHEDULE_FLOW_H

#include "passes/schedule/region.h"
#include "support/arena.h"

enum { FLOW_BUCKETS = 31, FLOW_MAX_POOLS = 64 };

struct flow_input {
  uint16_t producer; /* In a loop it may be a later op, of the trip before. */
  bool is_slow;      /* The producer takes as long as a load. */
  int latency;
};

struct flow_usage {
  uint64_t copies; /* One bit for each copy of a unit that would do. */
  int start, cycles;
  unsigned count; /* Of those copies. */
};

/* What all the ops of one timing have in common. */
struct flow_kind {
  const struct desc_timing *timing;
  struct flow_kind *next;
  struct flow_usage *usages;
  unsigned usage_count;
  int latency; /* Of its slowest result. */
  int span;    /* The longest that it can keep another op waiting. */
  /* A bit for each pool: those that it names, and those that it takes a copy of as it issues. */
  uint64_t pools, issues_on;
  unsigned pools_seen; /* By the second. */
};

/* The kinds met so far on one CPU, and their pools: the sets of copies that usages choose from. */
struct flow_kinds {
  struct arena *arena;
  struct flow_kind *buckets[FLOW_BUCKETS];
  const struct flow_usage *pools[FLOW_MAX_POOLS];
  unsigned pool_count;
};

struct flow_op {
  struct flow_kind *kind;
  struct flow_input *inputs;
  unsigned input_count;
  int depth;  /* The earliest cycle of its issue, by the body's latencies alone. */
  int height; /* From its issue until it, and all that waits for it, can at best be done. */
};

/* One for each op of the region. */
struct flow_op *flow_create(struct arena *arena, const struct sched_region *region,
                            struct flow_kinds *kinds);

#endif
