/* Orders a loop for its steady state. Trips overlap as far as recurrences, groups and the window
 * let them, so the order that ends one trip soonest need not give the most trips in a given time.
 *
 * Few single moves gain a cycle, so the search wanders among the orders that lose none. */
#include "passes/schedule/search.h"

/* How far a bundle moves at once; and how many moves are drawn for each. */
enum { REACH = 16, DRAWS = 64 };

/* A fixed sequence, so that the same loop always gets the same order. */
static int draw(uint32_t *state, int choices) {
  *state = *state * 1664525 + 1013904223;
  return (int)(*state >> 16) % choices;
}

static void try_move(struct search *search, struct sequence *sequence, int from, int to) {
  struct sequence moved;
  if (!search_move(search, sequence, from, to, &moved))
    return;
  const struct sched_order order = search_order(search, &moved);
  if (!search_has_registers(search, &order))
    return;
  struct sched_cost cost = {.cold = pipeline_time_cold(search->judge, &order)};
  if (cost.cold > search->best_cost.cold)
    return;
  cost.warm = pipeline_time_warm(search->judge, &order);
  if (cost.warm > search->best_cost.warm)
    return;
  *sequence = moved;
  if (cost.warm == search->best_cost.warm)
    return;
  cost.stalls = search_stalls(search, &order);
  search->best = moved;
  search->best_cost = cost;
}

void search_round_loop(struct search *search) {
  const int floor = pipeline_loop_floor(search->cold);
  const int count = (int)search->bundle_count;
  struct sequence sequence = search->best;
  uint32_t state = 1;
  for (int left = DRAWS * count; left && search->best_cost.warm > floor && !search_is_spent(search);
       left--) {
    const int from = draw(&state, count);
    const int to = from + draw(&state, 2 * REACH + 1) - REACH;
    if (to != from && to >= 0 && to < count)
      try_move(search, &sequence, from, to);
  }
}
