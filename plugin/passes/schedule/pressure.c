/* Before allocation: reorders a run so that fewer values are alive at once, where some would be
 * spilled, if the peak falls by several and the run takes no more cycles. */
#include "passes/schedule/search.h"
#include "support/bits.h"

#include <limits.h>
#include <sys/param.h>

/* Orders tried, for each op of the body. */
enum { TRIALS = 48 };
/* A smaller fall in the peak unsettles the allocator as often as it saves a spill. */
enum { LEAST_RELIEF = 3 };

/* How many values are alive beyond the registers: at the worst point, and summed over all. */
struct excess {
  int peak, total;
};

/* The state between two ops. */
struct point {
  uint64_t placed;
  int over;   /* Live values less registers. */
  int unread; /* Results of the op before that hold a register for just this moment. */
};

struct relief {
  struct search search;
  const struct value **values_of[SCHED_MAX_BODY];
  unsigned value_counts[SCHED_MAX_BODY];
  struct sched_order order;
  struct point points[SCHED_MAX_BODY + 1]; /* In front of each position of that order. */
  struct excess excess;
  unsigned trials_left;
};

static void add_point(struct excess *excess, const struct point *point) {
  excess->peak = MAX(excess->peak, point->over + point->unread);
  excess->total += MAX(point->over + point->unread, 0);
}

/* Works out the points within a change from the one in front of it. */
static struct excess excess_of(const struct relief *relief, const struct sched_order *order,
                               struct change change, struct point *points) {
  struct excess excess = {0, 0};
  struct point point = relief->points[change.first];
  for (unsigned i = change.first; i < change.end; i++) {
    const unsigned op = order->ops[i];
    const uint64_t before = point.placed;
    point = (struct point){before | single_bit(op), point.over, 0};
    for (unsigned v = 0; v < relief->value_counts[op]; v++) {
      const struct value *value = relief->values_of[op][v];
      point.over += !(value->ops & before) && !value->is_live_in;
      if (!(value->ops & ~point.placed) && !value->is_live_out) {
        point.over--;
        point.unread += (value->writers & single_bit(op)) != 0;
      }
    }
    points[i + 1] = point;
    add_point(&excess, &point);
  }
  return excess;
}

static void adopt(struct relief *relief, const struct sched_order *order, unsigned count) {
  relief->order = *order;
  relief->excess = excess_of(relief, order, (struct change){0, count}, relief->points);
}

static bool try_move(struct relief *relief, int from, int to) {
  struct search *search = &relief->search;
  const unsigned count = search->region->body_count;
  struct sequence moved;
  if (!relief->trials_left || !relief->excess.peak ||
      !search_move(search, &search->best, from, to, &moved))
    return false;
  relief->trials_left--;
  const struct sched_order order = search_order(search, &moved);
  const struct change change = order_change(search->region, &relief->order, &order);
  struct excess old = {0, 0};
  for (unsigned i = change.first; i < change.end; i++)
    add_point(&old, &relief->points[i + 1]);
  struct point points[SCHED_MAX_BODY + 1];
  struct excess excess = old.peak ? excess_of(relief, &order, change, points) : old;
  if (excess.peak >= old.peak && excess.total >= old.total)
    return false;
  excess = excess_of(relief, &order, (struct change){0, count}, points);
  const bool relieves = excess.peak < relief->excess.peak ||
                        (excess.peak == relief->excess.peak && excess.total < relief->excess.total);
  if (!relieves || pipeline_time_cold(search->cold, &order) > search->given.cold)
    return false;
  search->best = moved;
  adopt(relief, &order, count);
  return true;
}

/* Every order ends as the given one does, and begins with an op that follows no other. */
static int least_peak(const struct relief *relief, const struct values *values) {
  const unsigned count = values->region->body_count;
  int least = INT_MAX;
  struct point points[2];
  for (unsigned op = 0; op < count; op++) {
    const struct sched_order order = {{(uint8_t)op}};
    const int peak = excess_of(relief, &order, (struct change){0, 1}, points).peak;
    least = values->after[op] ? least : MIN(least, peak);
  }
  return MAX(least, relief->points[count].over);
}

static bool relieve(struct arena *arena, const struct sched_region *region, int available,
                    struct schedule *result) {
  const struct values *values = values_create(arena, region);
  struct relief relief = {.points[0].over = -available, .trials_left = TRIALS * region->body_count};
  for (const struct value *value = values->items; value < values->items + values->count; value++) {
    if (value->reg >= SCHED_RENAMABLE_REGISTERS)
      continue;
    relief.points[0].over += value->is_live_in;
    for (uint64_t ops = value->ops; ops; ops &= ops - 1) {
      const unsigned op = trailing_zeros(ops);
      ARENA_APPEND(arena, relief.values_of[op], relief.value_counts[op]) = value;
    }
  }
  result->order = sched_given_order();
  adopt(&relief, &result->order, region->body_count);
  const int given_peak = relief.excess.peak;
  if (least_peak(&relief, values) + LEAST_RELIEF > given_peak)
    return false;
  struct search *search = &relief.search;
  search_start(search, arena, values, result);
  const int count = (int)search->bundle_count;
  for (bool moved = true; moved;) {
    moved = false;
    for (int distance = 1; distance < count; distance *= 2)
      for (int low = 0; low + distance < count; low++)
        moved |= try_move(&relief, low, low + distance) || try_move(&relief, low + distance, low);
  }
  result->order = relief.order;
  result->after.cold = pipeline_time_cold(search->cold, &result->order);
  return relief.excess.peak + LEAST_RELIEF <= given_peak;
}

bool schedule_for_pressure(const struct sched_region *region, int available,
                           struct schedule *result) {
  struct arena *arena = arena_create();
  const bool is_better = relieve(arena, region, available, result);
  arena_destroy(arena);
  return is_better;
}
