/* Local search: moves one bundle at a time, with whatever it has to take along. */
#include "passes/schedule/search.h"

/* The cycles from cold, then how many ops stand in the way of saving one. The second lets the
 * search cross the plateaus of the first. */
struct strain {
  int cycles;
  unsigned critical;
};

static struct strain strain_of(const struct search *search, const struct sequence *sequence) {
  const struct sched_order order = search_order(search, sequence);
  struct strain strain = {.cycles = pipeline_time_cold(search->cold, &order)};
  for (unsigned i = 1; i <= pipeline_length(search->cold); i++) {
    const struct pipeline_step *step = pipeline_step(search->cold, i);
    strain.critical += step->issue + pipeline_height(search->cold, step->op) >= strain.cycles;
  }
  return strain;
}

static bool has_registers(const struct search *search, const struct sequence *sequence) {
  if (!search->renames)
    return true;
  const struct sched_order order = search_order(search, sequence);
  struct sched_renaming renaming;
  return values_assign(search->values, &order, &renaming);
}

struct walk {
  struct sequence sequence;
  struct strain strain;
};

static bool try_move(struct search *search, struct walk *walk, int from, int to) {
  struct sequence moved;
  if (!search_move(search, &walk->sequence, from, to, &moved))
    return false;
  const struct strain strain = strain_of(search, &moved);
  if (strain.cycles > walk->strain.cycles)
    return false;
  const bool eases = strain.cycles < walk->strain.cycles || strain.critical < walk->strain.critical;
  const bool is_best =
      (eases || walk->strain.cycles == search->floor) && search_offer(search, &moved);
  if (!is_best && (!eases || strain.cycles == search->floor || !has_registers(search, &moved)))
    return false;
  *walk = (struct walk){moved, strain};
  return true;
}

static bool is_done(const struct search *search) {
  return search_is_spent(search) ||
         (search->best_cost.cold == search->floor && !search_minds_warm(search));
}

void search_by_moves(struct search *search) {
  struct walk walk = {search->best, strain_of(search, &search->best)};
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
  if (pipeline_time_cold(search->cold, &order) > search->best_cost.cold)
    return false;
  /* An order that gains from cold need only not lose when warm. */
  const bool gains_cold = search->best_cost.cold < search->given.cold && !search->region->is_loop;
  return pipeline_time_warm(search->judge, &order) <=
             (gains_cold ? search->given.warm : search->best_cost.warm) &&
         has_registers(search, sequence);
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
        swapped = true;
      }
    }
  }
  const struct sched_order order = search_order(search, &search->best);
  search->best_cost.cold = pipeline_time_cold(search->cold, &order);
  search->best_cost.warm = pipeline_time_warm(search->judge, &order);
}
