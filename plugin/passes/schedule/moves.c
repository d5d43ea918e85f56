/* Local search: moves one bundle at a time, with whatever it has to take along. */
#include "passes/schedule/search.h"

#include <sys/param.h>

/* Where the search stands. It lowers the cycles from cold, then the number of critical ops: those
 * that stand in the way of saving one. The second lets it cross the plateaus of the first. */
struct walk {
  struct sequence sequence;
  struct sched_order order;
  int cycles;
  unsigned critical;
  /* A root is a critical op that waits for more than its operands. The others wait for roots. */
  int root_issues[SCHED_MAX_OPS]; /* By op; 0 for any other. */
  unsigned roots_end, stalls_end; /* Behind the last root, and the last that waits for a unit. */
  int progress[SCHED_MAX_OPS];    /* Of dispatch, by position. */
};

static int progress_of(const struct search *search, const struct pipeline_step *step) {
  return step->cycle * (int)search->region->cpu->issue_width + (int)step->slots;
}

static void time_walk(const struct search *search, struct walk *walk) {
  walk->cycles = pipeline_time_cold(search->cold, &walk->order);
  walk->critical = walk->roots_end = walk->stalls_end = 0;
  const struct pipeline_step *steps = &search->cold->steps[1];
  for (unsigned i = 0, count = search->cold->length; i < count; i++) {
    const struct pipeline_step *step = &steps[i];
    const bool is_critical = step->issue + search->cold->ops[step->op].height >= walk->cycles;
    const bool is_root = is_critical && step->issue > step->ready;
    walk->critical += is_critical;
    walk->root_issues[step->op] = is_root ? step->issue : 0;
    walk->roots_end = is_root ? i + 1 : walk->roots_end;
    walk->stalls_end = is_root && step->issue > step->dispatch ? i + 1 : walk->stalls_end;
    walk->progress[i] = progress_of(search, step);
  }
}

/* Times no more of `order` than shows whether a root issues sooner, and nothing too late. */
static bool frees_root(const struct search *search, const struct walk *walk,
                       const struct sched_order *order) {
  const struct sched_region *region = search->region;
  const struct change change = order_change(region, &walk->order, order);
  if (change.first >= walk->roots_end)
    return false;
  const unsigned held = pipeline_rewind(search->cold, order);
  pipeline_cut(search->cold, MIN(change.first, held));
  for (unsigned i = search->cold->length;; i++) {
    const unsigned op = region->head_count + (i < region->body_count ? order->ops[i] : i);
    const struct pipeline_step *step = pipeline_push(search->cold, op);
    if (step->reach > walk->cycles || step->issue < walk->root_issues[op])
      return step->reach <= walk->cycles;
    if (i + 1 >= change.end &&
        (i + 1 >= walk->roots_end ||
         (i + 1 >= walk->stalls_end && progress_of(search, step) >= walk->progress[i])))
      return false;
  }
}

static bool try_move(struct search *search, struct walk *walk, int from, int to) {
  struct walk moved;
  if (!search_move(search, &walk->sequence, from, to, &moved.sequence))
    return false;
  moved.order = search_order(search, &moved.sequence);
  const bool is_at_floor = walk->cycles == search->floor;
  if (!is_at_floor && !frees_root(search, walk, &moved.order))
    return false;
  time_walk(search, &moved);
  if (moved.cycles > walk->cycles)
    return false;
  const bool eases = moved.cycles < walk->cycles || moved.critical < walk->critical;
  const bool is_best =
      (eases || is_at_floor) && search_offer(search, search->cold, &moved.sequence);
  if (!is_best &&
      (!eases || moved.cycles == search->floor || !search_has_registers(search, &moved.order)))
    return false;
  *walk = moved;
  return true;
}

static bool is_done(const struct search *search) {
  return search_is_spent(search) ||
         (search->best_cost.cold == search->floor && !sched_minds_warm(search->region));
}

void search_by_moves(struct search *search) {
  struct walk walk = {.sequence = search->best, .order = search_order(search, &search->best)};
  time_walk(search, &walk);
  const int count = (int)search->bundle_count;
  for (bool moved = true; moved;) {
    moved = false;
    for (int distance = 1; distance < count; distance += 1 + distance / 3)
      for (int low = 0; low + distance < count; low++) {
        if (is_done(search))
          return;
        moved |= try_move(search, &walk, low + distance, low) ||
                 (distance > 1 && try_move(search, &walk, low, low + distance));
      }
  }
}

static bool is_as_good(struct search *search, const struct sequence *sequence) {
  const struct sched_order order = search_order(search, sequence);
  if (search_stalls(search, &order) > search->best_cost.stalls ||
      pipeline_time_cold(search->cold, &order) > search->best_cost.cold)
    return false;
  /* An order that gains from cold need only not lose when warm. */
  const bool gains_cold = search->best_cost.cold < search->given.cold && !search->region->is_loop;
  return pipeline_time_warm(search->judge, &order) <=
             (gains_cold ? search->given.warm : search->best_cost.warm) &&
         search_has_registers(search, &order);
}

/* Swapping neighbours back into their given order is always legal. */
void search_settle(struct search *search) {
  for (bool swapped = true; swapped && !search_is_spent(search);) {
    swapped = false;
    for (unsigned i = 1; i < search->bundle_count; i++) {
      struct sequence sequence = search->best;
      if (sequence.bundles[i - 1] < sequence.bundles[i])
        continue;
      sequence.bundles[i - 1] = search->best.bundles[i];
      sequence.bundles[i] = search->best.bundles[i - 1];
      if (is_as_good(search, &sequence)) {
        search->best = sequence;
        const struct sched_order order = search_order(search, &sequence);
        search->best_cost.stalls = search_stalls(search, &order);
        swapped = true;
      }
    }
  }
  const struct sched_order order = search_order(search, &search->best);
  search->best_cost.cold = pipeline_time_cold(search->cold, &order);
  search->best_cost.warm = pipeline_time_warm(search->judge, &order);
}
