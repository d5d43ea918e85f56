/* The ops of a region as the pipeline needs them: who waits for whom, and on which units. */
#ifndef ISAOPT_PASSES_SCHEDULE_FLOW_H
#define ISAOPT_PASSES_SCHEDULE_FLOW_H

#include "passes/schedule/region.h"
#include "support/arena.h"

struct flow_input {
  unsigned producer; /* In a loop it may be a later op, of the trip before. */
  int latency;
};

struct flow_usage {
  uint64_t copies; /* One bit for each copy of a unit that would do. */
  int start, cycles;
  unsigned count; /* Of those copies. */
};

struct flow_op {
  struct flow_input *inputs;
  struct flow_usage *usages;
  unsigned input_count, usage_count;
  int latency; /* Of its slowest result. */
  int span;    /* The longest that it can keep another op waiting. */
  int depth;   /* The earliest cycle of its issue, by the body's latencies alone. */
  int height;  /* See pipeline_height. */
};

/* One for each op of the region. */
struct flow_op *flow_create(struct arena *arena, const struct sched_region *region);

#endif
