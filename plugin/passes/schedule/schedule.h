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
  int stalls; /* Ops that stand right behind a slow one, and wait for it. */
};

struct schedule {
  struct sched_order order;
  struct sched_renaming renaming;
  struct sched_cost before, after;
};

/* No order takes fewer cycles from cold. It goes by latencies, the width and the units alone. */
int schedule_floor(const struct sched_region *region);

/* A quick look at the given order, which needs no op's `after`, `is_glued` or `names`. */
struct sched_survey {
  struct sched_cost cost; /* It is warm only round a loop. */
  uint64_t critical;      /* The body's ops that may hold it up: in a loop, all. */
  bool may_improve;       /* By another order. */
  bool has_slack;         /* A loop that is slower than its recurrences and its units demand. */
};

struct sched_survey schedule_survey(const struct sched_region *region);

/* Whether there is a better order than the given one. If not, `result` holds the given one. */
bool schedule_region(const struct sched_region *region, struct schedule *result);

/* Draws what a region's body does in each cycle. */
void timeline_print(FILE *out, const struct sched_region *region, const struct schedule *schedule);

#endif
