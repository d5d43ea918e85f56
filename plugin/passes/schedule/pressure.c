#include "passes/schedule/pressure.h"

#include "passes/schedule/search.h"
#include "support/bits.h"

#include <sys/param.h>

/* Orders tried, for each op of the body. */
enum { TRIALS = 48 };
/* A smaller fall in the peak unsettles the allocator as often as it saves a spill. */
enum { LEAST_RELIEF = 3 };

/* How many values are alive beyond the registers: at the worst point, and summed over all. */
struct excess {
  int peak, total;
};

static struct excess excess_of(const struct search *search, const struct sched_order *order,
                               int available) {
  const struct values *values = search->values;
  const struct op_positions positions = values_positions(values, order);
  int changes[SCHED_MAX_BODY + 1] = {0};
  for (unsigned i = 0; i < values->count; i++) {
    const struct value *value = &values->items[i];
    const uint64_t span =
        value->reg < SCHED_RENAMABLE_REGISTERS ? value_lifetime(value, &positions) : 0;
    if (span) {
      changes[trailing_zeros(span)]++;
      changes[bit_length(span)]--;
    }
  }
  struct excess excess = {0, 0};
  int over = -available;
  for (unsigned i = 0; i < search->region->body_count; i++) {
    over += changes[i];
    excess.peak = MAX(excess.peak, over);
    excess.total += MAX(over, 0);
  }
  return excess;
}

struct relief {
  struct search search;
  int available;
  struct excess excess;
  unsigned trials_left;
};

static bool try_move(struct relief *relief, int from, int to) {
  struct search *search = &relief->search;
  struct sequence moved;
  if (!relief->trials_left || !relief->excess.peak ||
      !search_move(search, &search->best, from, to, &moved))
    return false;
  relief->trials_left--;
  const struct sched_order order = search_order(search, &moved);
  const struct excess excess = excess_of(search, &order, relief->available);
  const bool relieves = excess.peak < relief->excess.peak ||
                        (excess.peak == relief->excess.peak && excess.total < relief->excess.total);
  if (!relieves || pipeline_time_cold(search->cold, &order) > search->given.cold)
    return false;
  search->best = moved;
  relief->excess = excess;
  return true;
}

bool schedule_for_pressure(const struct sched_region *region, int available,
                           struct schedule *result) {
  struct arena *arena = arena_create();
  struct relief relief = {search_start(arena, region, result), available,
                          .trials_left = TRIALS * region->body_count};
  struct search *search = &relief.search;
  search_prepare(search, arena);
  relief.excess = excess_of(search, &result->order, available);
  const int given_peak = relief.excess.peak;
  const int count = (int)search->bundle_count;
  for (bool moved = true; moved;) {
    moved = false;
    for (int distance = 1; distance < count; distance *= 2)
      for (int low = 0; low + distance < count; low++)
        moved |= try_move(&relief, low, low + distance) || try_move(&relief, low + distance, low);
  }
  const bool is_better = relief.excess.peak + LEAST_RELIEF <= given_peak;
  if (is_better) {
    result->order = search_order(search, &search->best);
    result->after.cold = pipeline_time_cold(search->cold, &result->order);
  }
  arena_destroy(arena);
  return is_better;
}
