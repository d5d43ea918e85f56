#include "passes/schedule/schedule.h"

#include "passes/schedule/search.h"

#include <limits.h>

/* Budgets: ops pushed through the pipeline, for each op of the body. Moves find most of their gain
 * early, and after renaming hardly any, so code that is not hot gets less. */
enum { HOT_WORK = 100, PLAIN_WORK = 32, RENAMING_WORK = 8, EXACT_WORK = 60, SETTLE_WORK = 200 };

static void improve(struct search *search) {
  const unsigned size = search->region->body_count;
  const unsigned plain = search->renames ? RENAMING_WORK : PLAIN_WORK;
  search_by_lists(search);
  search_allow(search, (search->region->is_hot ? HOT_WORK : plain) * size);
  search_by_moves(search);
  if (search->region->is_hot) {
    search_allow(search, size <= SCHED_ALWAYS_EXACT ? INT_MAX : EXACT_WORK * size);
    search_exactly(search);
  }
}

static void improve_by_renaming(struct search *search) {
  struct search renaming = *search;
  renaming.renames = true;
  search_make_bundles(&renaming, search->values->after_renaming);
  improve(&renaming);
  if (renaming.best_cost.cold < search->best_cost.cold)
    *search = renaming;
}

int schedule_floor(const struct sched_region *region) {
  struct arena *arena = arena_create();
  const struct pipeline outline = pipeline_outline(arena, region);
  const int floor = pipeline_floor(&outline);
  arena_destroy(arena);
  return floor;
}

bool schedule_may_improve(const struct sched_region *region) {
  if (sched_minds_warm(region))
    return true;
  struct sched_region cold = *region;
  cold.ops = sched_body(region);
  cold.head_count = 0;
  struct arena *arena = arena_create();
  struct pipeline *pipeline = pipeline_create(arena, &cold);
  for (unsigned op = 0; op < sched_op_count(&cold); op++)
    pipeline_push(pipeline, op);
  const int cycles = pipeline->steps[pipeline->length].finish;
  const bool may_improve = cycles > pipeline_bound(pipeline, pipeline->steps, UINT64_MAX) &&
                           cycles > pipeline_floor(pipeline);
  arena_destroy(arena);
  return may_improve;
}

bool schedule_region(const struct sched_region *region, struct schedule *result) {
  struct arena *arena = arena_create();
  struct search search;
  search_start(&search, arena, values_create(arena, region), result);
  improve(&search);
  if (search.values->can_rename && search.best_cost.cold > search.floor)
    improve_by_renaming(&search);

  const bool is_better = search.best_cost.cold < search.given.cold ||
                         (sched_minds_warm(region) && search.best_cost.warm < search.given.warm);
  if (is_better) {
    search_allow(&search, SETTLE_WORK * region->body_count);
    search_settle(&search);
    result->order = search_order(&search, &search.best);
    result->after = search.best_cost;
    if (search.renames)
      values_assign(search.values, &result->order, &result->renaming);
  }
  arena_destroy(arena);
  return is_better;
}
