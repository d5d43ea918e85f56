/* List scheduling: builds an order by taking, each time, the most urgent bundle that is ready. */
#include "passes/schedule/search.h"

#include "support/bits.h"

#include <limits.h>

/* Urgency is a bundle's height, less this many times the cycles until it could issue. The first
 * suits a CPU that reorders, and the last one that does not. */
static const int stall_weights[] = {0, 1, 1000};

static int urgency(const struct search *search, unsigned bundle, int stall_weight) {
  if (!stall_weight)
    return search->bundles[bundle].height;
  const unsigned length = pipeline_length(search->cold);
  search_push(search, bundle);
  const int issue = pipeline_step(search->cold, length + 1)->issue;
  pipeline_cut(search->cold, length);
  return search->bundles[bundle].height - stall_weight * (issue < INT16_MAX ? issue : INT16_MAX);
}

static struct sequence list_schedule(const struct search *search, int stall_weight) {
  struct sequence sequence = {{0}};
  uint64_t remaining = low_mask(search->bundle_count);
  pipeline_cut(search->cold, 0);
  for (unsigned position = 0; remaining; position++) {
    unsigned choice = 0;
    int most = INT_MIN;
    for (uint64_t rest = remaining; rest; rest &= rest - 1) {
      const unsigned bundle = trailing_zeros(rest);
      if (search->bundles[bundle].after & remaining)
        continue;
      const int found = urgency(search, bundle, stall_weight);
      if (found > most) {
        most = found;
        choice = bundle;
      }
    }
    search_push(search, choice);
    sequence.bundles[position] = (uint8_t)choice;
    remaining &= ~single_bit(choice);
  }
  return sequence;
}

void search_by_lists(struct search *search) {
  for (size_t i = 0; i < COUNT_OF(stall_weights); i++) {
    const struct sequence sequence = list_schedule(search, stall_weights[i]);
    search_offer(search, &sequence);
    if (search->best_cost.cold == search->floor)
      return;
  }
}
