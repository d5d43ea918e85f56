/* Reorder a run of instructions, and rename its registers, so that the described CPU ends it
 * sooner.
 *
 * 1. An order keeps every op's `after`, and every read sees the write that it saw.
 * 2. An order is timed cold, from an empty pipeline, and warm: behind the code that leads to it, or
 *    round its loop. The given order stands unless another is faster in one and slower in neither.
 * 3. Registers are renamed only for an order that is faster than any found without.
 * 4. Each search has a budget in proportion to the number of ops. */
#ifndef ISAOPT_PASSES_SCHEDULE_SCHEDULE_H
#define ISAOPT_PASSES_SCHEDULE_SCHEDULE_H

#include "passes/schedule/region.h"
#include "passes/schedule/values.h"

#include <stdio.h>

/* On a hot region of up to this many ops the search has no budget, and so is exact. */
enum { SCHED_ALWAYS_EXACT = 8 };

struct sched_cost {
  int cold, warm;
};

struct schedule {
  struct sched_order order;
  struct sched_renaming renaming;
  struct sched_cost before, after;
};

/* No order takes fewer cycles from cold. It goes by latencies, the width and the units alone. */
int schedule_floor(const struct sched_region *region);

/* A quick test that needs no op's `after`, `is_glued` or `names`. */
bool schedule_may_improve(const struct sched_region *region);

/* Whether there is a better order than the given one. If not, `result` holds the given one. */
bool schedule_region(const struct sched_region *region, struct schedule *result);

/* Likewise for fewer values alive in the registers below SCHED_RENAMABLE_REGISTERS. `available`
 * leaves out the registers of values that only pass through, so it may be negative. */
bool schedule_for_pressure(const struct sched_region *region, int available,
                           struct schedule *result);

/* Draws what a region's body does in each cycle. */
void timeline_print(FILE *out, const struct sched_region *region, const struct schedule *schedule);

#endif
