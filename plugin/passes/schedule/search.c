#include "passes/schedule/search.h"

#include "support/bits.h"

#include <string.h>
#include <sys/param.h>

void search_make_bundles(struct search *search, const uint64_t *after) {
  const struct sched_region *region = search->region;
  unsigned bundle_of[SCHED_MAX_BODY];
  search->bundle_count = 0;
  for (unsigned op = 0; op < region->body_count; op++) {
    if (!op || !sched_body(region)[op].is_glued)
      search->bundles[search->bundle_count++] = (struct bundle){.first = op};
    bundle_of[op] = search->bundle_count - 1;
    struct bundle *bundle = &search->bundles[bundle_of[op]];
    bundle->count++;
    bundle->height = MAX(bundle->height, search->cold->ops[region->head_count + op].height);
    for (uint64_t earlier = after[op] & low_mask(bundle->first); earlier; earlier &= earlier - 1)
      bundle->after |= single_bit(bundle_of[trailing_zeros(earlier)]);
  }
}

void search_start(struct search *search, struct arena *arena, const struct values *values,
                  struct schedule *result) {
  *search = (struct search){values->region, values, .cold = pipeline_create(arena, values->region)};
  search->judge = pipeline_another(arena, search->cold);
  search_make_bundles(search, values->after);
  result->order = sched_given_order();
  result->renaming.count = 0;
  memcpy(search->best.bundles, result->order.ops, search->bundle_count);
  search->floor = pipeline_floor(search->cold);
  search->given.cold = pipeline_time_cold(search->cold, &result->order);
  search->given.warm = pipeline_time_warm(search->cold, &result->order);
  search->given.stalls = search_stalls(search, &result->order);
  result->before = result->after = search->best_cost = search->given;
}

bool search_move(const struct search *search, const struct sequence *sequence, int from, int to,
                 struct sequence *result) {
  const int step = to > from ? 1 : -1;
  uint8_t moving[SCHED_MAX_BODY];
  unsigned count = 0;
  uint64_t members = 0;
  uint64_t needed = 0;
  *result = *sequence;
  int filled = from;
  for (int i = from; i != to + step; i += step) {
    const unsigned bundle = sequence->bundles[i];
    const uint64_t after = search->bundles[bundle].after;
    if (i != from && !(step > 0 ? after & members : needed & single_bit(bundle))) {
      result->bundles[filled] = (uint8_t)bundle;
      filled += step;
      continue;
    }
    if (i == to)
      return false;
    moving[count++] = (uint8_t)bundle;
    members |= single_bit(bundle);
    needed |= after;
  }
  for (unsigned i = 0; i < count; i++, filled += step)
    result->bundles[filled] = moving[i];
  return true;
}

struct change order_change(const struct sched_region *region, const struct sched_order *a,
                           const struct sched_order *b) {
  struct change change = {0, region->body_count};
  while (a->ops[change.first] == b->ops[change.first])
    change.first++;
  while (a->ops[change.end - 1] == b->ops[change.end - 1])
    change.end--;
  return change;
}

struct sched_order search_order(const struct search *search, const struct sequence *sequence) {
  struct sched_order order;
  memcpy(order.ops, sequence->bundles, sizeof order.ops);
  if (search->bundle_count == search->region->body_count)
    return order;
  unsigned count = 0;
  for (unsigned i = 0; i < search->bundle_count; i++) {
    const struct bundle *bundle = &search->bundles[sequence->bundles[i]];
    for (unsigned j = 0; j < bundle->count; j++)
      order.ops[count++] = (uint8_t)(bundle->first + j);
  }
  return order;
}

const struct pipeline_step *search_push(const struct search *search, unsigned bundle) {
  const unsigned first = search->region->head_count + search->bundles[bundle].first;
  for (unsigned i = 0; i < search->bundles[bundle].count; i++)
    pipeline_push(search->cold, first + i);
  return &search->cold->steps[search->cold->length];
}

void search_allow(struct search *search, unsigned work) {
  search->deadline = search->cold->work + search->judge->work + work;
}

bool search_is_spent(const struct search *search) {
  return search->cold->work + search->judge->work >= search->deadline;
}

int search_stalls(const struct search *search, const struct sched_order *order) {
  return (int)population(pipeline_stalls(search->cold, order));
}

bool search_has_registers(const struct search *search, const struct sched_order *order) {
  struct sched_renaming renaming;
  return !search->renames || values_assign(search->values, order, &renaming);
}

bool search_offer(struct search *search, struct pipeline *timer, const struct sequence *sequence) {
  const struct sched_order order = search_order(search, sequence);
  struct sched_cost cost = {.cold = pipeline_time_cold(timer, &order)};
  if (cost.cold > search->best_cost.cold)
    return false;
  cost.warm = pipeline_time_warm(search->judge, &order);
  if (cost.cold < search->best_cost.cold ? cost.warm > search->given.warm
                                         : cost.warm >= search->best_cost.warm)
    return false;
  cost.stalls = search_stalls(search, &order);
  if (!search_has_registers(search, &order))
    return false;
  search->best = *sequence;
  search->best_cost = cost;
  return true;
}
