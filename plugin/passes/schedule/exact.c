/* Branch and bound over every legal order, for the fewest cycles from cold. */
#include "passes/schedule/search.h"

#include "support/bits.h"

struct descent {
  struct search *search;
  struct sequence guide; /* Tried first, so that a search cut short has looked near the best. */
  struct sequence sequence;
};

static void descend(struct descent *descent, unsigned position, uint64_t bundles, uint64_t ops) {
  struct search *search = descent->search;
  if (!bundles) {
    search_offer(search, search->judge, &descent->sequence);
    return;
  }
  const unsigned length = search->cold->length;
  for (unsigned i = 0; i < search->bundle_count; i++) {
    const unsigned choice = descent->guide.bundles[i];
    const struct bundle *bundle = &search->bundles[choice];
    if (!(bundles & single_bit(choice)) || bundle->after & bundles)
      continue;
    if (search_is_spent(search) || search->best_cost.cold == search->floor)
      return;
    const uint64_t ops_left = ops & ~(low_mask(bundle->count) << bundle->first);
    const struct pipeline_step *now = search_push(search, choice);
    descent->sequence.bundles[position] = (uint8_t)choice;
    if (pipeline_bound(search->cold, now, ops_left) < search->best_cost.cold)
      descend(descent, position + 1, bundles & ~single_bit(choice), ops_left);
    pipeline_cut(search->cold, length);
  }
}

void search_exactly(struct search *search) {
  struct descent descent = {.search = search, .guide = search->best};
  pipeline_cut(search->cold, 0);
  descend(&descent, 0, low_mask(search->bundle_count), low_mask(search->region->body_count));
}
