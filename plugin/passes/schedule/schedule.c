#include "passes/schedule/schedule.h"

#include "passes/schedule/search.h"

#include <limits.h>

/* Budgets: ops pushed through the pipeline, for each op of the body. */
enum { MOVES_WORK = 100, EXACT_WORK = 60, SETTLE_WORK = 200 };

static void improve(struct search *search) {
  const unsigned size = search->region->body_count;
  const int before = search->best_cost.cold;
  search_by_lists(search);
  /* Where no list gains by renaming, moves hardly ever do. */
  if (search->renames && !search->region->is_hot && search->best_cost.cold == before)
    return;
  search_allow(search, MOVES_WORK * size);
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
  const int floor = pipeline_floor(pipeline_create(arena, region));
  arena_destroy(arena);
  return floor;
}

bool schedule_may_improve(const struct sched_region *region, struct schedule *result) {
  struct arena *arena = arena_create();
  const struct search search = search_start(arena, region, result);
  arena_destroy(arena);
  return region->body_count > 1 && (search.given.cold > search.floor || search_minds_warm(&search));
}

bool schedule_region(const struct sched_region *region, struct schedule *result) {
  struct arena *arena = arena_create();
  struct search search = search_start(arena, region, result);
  search_prepare(&search, arena, values_create(arena, region));
  improve(&search);
  if (search.values->can_rename && search.best_cost.cold > search.floor)
    improve_by_renaming(&search);

  const bool is_better = search.best_cost.cold < search.given.cold ||
                         (search_minds_warm(&search) && search.best_cost.warm < search.given.warm);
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
