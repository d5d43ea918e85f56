/* Puts an independent op between a slow one and its reader. A CPU that reorders finds such work by
 * itself, but only once its window has filled, and the reader waits in its queues meanwhile. */
#include "passes/schedule/search.h"

#include "support/bits.h"

/* How many bundles away a filler is looked for. */
enum { FILLER_REACH = 6 };

static bool try_filler(struct search *search, int from, int to) {
  struct sequence moved;
  if (from < 0 || from >= (int)search->bundle_count ||
      !search_move(search, &search->best, from, to, &moved))
    return false;
  const struct sched_order order = search_order(search, &moved);
  struct sched_cost cost = {.stalls = search_stalls(search, &order)};
  if (cost.stalls >= search->best_cost.stalls || !search_has_registers(search, &order))
    return false;
  cost.cold = pipeline_time_cold(search->cold, &order);
  if (cost.cold > search->best_cost.cold)
    return false;
  cost.warm = pipeline_time_warm(search->judge, &order);
  if (cost.warm > (sched_minds_warm(search->region) ? search->best_cost : search->given).warm)
    return false;
  search->best = moved;
  search->best_cost = cost;
  return true;
}

static bool fill_one(struct search *search, int reader) {
  for (int distance = 1; distance <= FILLER_REACH; distance++)
    if (try_filler(search, reader + distance, reader) ||
        try_filler(search, reader - 1 - distance, reader - 1))
      return true;
  return false;
}

void search_for_fillers(struct search *search) {
  struct sched_order order = search_order(search, &search->best);
  uint64_t stalls = pipeline_stalls(search->cold, &order);
  for (unsigned i = 0, position = 0; stalls && i < search->bundle_count; i++) {
    if (stalls & single_bit(position) && fill_one(search, (int)i)) {
      order = search_order(search, &search->best);
      stalls = pipeline_stalls(search->cold, &order);
    }
    position += search->bundles[search->best.bundles[i]].count;
  }
}
