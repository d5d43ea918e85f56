/* List scheduling: builds an order by taking, each time, the most urgent bundle that is ready. */
#include "passes/schedule/search.h"

#include "support/bits.h"

#include <limits.h>
#include <sys/param.h>

/* Urgency is a bundle's height, less this many times the cycles until it could issue. The first
 * suits a CPU that reorders, and the last one that does not. */
static const int stall_weights[] = {0, 1, 1000};

/* Exact only if it is above `most`. */
static int urgency(const struct search *search, unsigned bundle, int stall_weight, int most) {
  const int height = search->bundles[bundle].height;
  if (!stall_weight)
    return height;
  const unsigned op = search->region->head_count + search->bundles[bundle].first;
  if (height - stall_weight * MIN(pipeline_ready(search->cold, op), INT16_MAX) <= most)
    return most;
  const int issue = pipeline_push(search->cold, op)->issue;
  pipeline_cut(search->cold, search->cold->length - 1);
  return height - stall_weight * MIN(issue, INT16_MAX);
}

static unsigned most_urgent(const struct search *search, uint64_t remaining, int stall_weight) {
  uint64_t ready = 0;
  for (uint64_t rest = remaining; rest; rest &= rest - 1)
    ready |= search->bundles[trailing_zeros(rest)].after & remaining ? 0 : rest & -rest;
  unsigned choice = trailing_zeros(ready);
  int most = INT_MIN;
  for (uint64_t rest = ready & (ready - 1) ? ready : 0; rest; rest &= rest - 1) {
    const int found = urgency(search, trailing_zeros(rest), stall_weight, most);
    choice = found > most ? trailing_zeros(rest) : choice;
    most = MAX(most, found);
  }
  return choice;
}

static void offer_list(struct search *search, int stall_weight) {
  struct sequence sequence = {{0}};
  uint64_t remaining = low_mask(search->bundle_count);
  pipeline_cut(search->cold, 0);
  for (unsigned position = 0; remaining; position++) {
    sequence.bundles[position] = (uint8_t)most_urgent(search, remaining, stall_weight);
    remaining &= ~single_bit(sequence.bundles[position]);
    if (search_push(search, sequence.bundles[position])->reach > search->best_cost.cold)
      return;
  }
  search_offer(search, search->cold, &sequence);
}

void search_by_lists(struct search *search) {
  for (size_t i = 0; i < COUNT_OF(stall_weights) && (!i || search->best_cost.cold > search->floor);
       i++)
    offer_list(search, stall_weights[i]);
}
