/* Orders a loop for its steady state. Trips overlap as far as recurrences, groups and the window
 * let them, so the order that ends one trip soonest need not give the most trips in a given time.
 */
#include "passes/schedule/search.h"

#include "support/bits.h"

/* The search lowers the cycles, and then the time that the last trip's ops spend in the window. The
 * second lets it cross the plateaus of the first. */
struct pace {
  int cold, warm, waiting;
};

static struct pace pace_of(struct search *search, const struct sched_order *order) {
  struct pipeline *pipeline = search->judge;
  const unsigned count = search->region->body_count;
  struct pace pace = {.warm = pipeline_time_warm(pipeline, order)};
  pace.cold = pipeline->steps[count].finish;
  for (unsigned i = pipeline->length - count; i < pipeline->length; i++)
    pace.waiting += pipeline->steps[i + 1].finish;
  return pace;
}

struct climb {
  struct sequence sequence;
  struct pace pace;
};

static bool try_move(struct search *search, struct climb *climb, int from, int to) {
  struct sequence moved;
  if (!search_move(search, &climb->sequence, from, to, &moved))
    return false;
  const struct sched_order order = search_order(search, &moved);
  if (!search_has_registers(search, &order))
    return false;
  const struct pace pace = pace_of(search, &order);
  const int change = pace.cold + pace.warm - climb->pace.cold - climb->pace.warm;
  if (change > 0 || (!change && pace.waiting >= climb->pace.waiting))
    return false;
  *climb = (struct climb){moved, pace};
  if (pace.warm < search->best_cost.warm && pace.cold <= search->best_cost.cold) {
    search->best = moved;
    search->best_cost = (struct sched_cost){pace.cold, pace.warm,
                                            (int)population(pipeline_stalls(search->cold, &order))};
  }
  return true;
}

void search_round_loop(struct search *search) {
  const int floor = pipeline_loop_floor(search->cold);
  const struct sched_order order = search_order(search, &search->best);
  struct climb climb = {search->best, pace_of(search, &order)};
  const int count = (int)search->bundle_count;
  for (bool moved = true; moved;) {
    moved = false;
    for (int distance = 1; distance < count; distance *= 2)
      for (int low = 0; low + distance < count; low++) {
        if (search->best_cost.warm <= floor || search_is_spent(search))
          return;
        moved |= try_move(search, &climb, low + distance, low) ||
                 (distance > 1 && try_move(search, &climb, low, low + distance));
      }
  }
}
