#include "passes/schedule/schedule.h"

#include "passes/schedule/search.h"
#include "support/bits.h"

#include <limits.h>

/* Budgets: ops pushed through the pipeline, for each op of the body. Moves find most of their gain
 * early, and after renaming hardly any, so code that is not hot gets less. */
enum {
  HOT_WORK = 100,
  PLAIN_WORK = 32,
  RENAMING_WORK = 8,
  EXACT_WORK = 60,
  SETTLE_WORK = 200,
  LOOP_WORK = 1500
};

static void improve(struct search *search) {
  const unsigned size = search->region->body_count;
  const unsigned plain = search->renames ? RENAMING_WORK : PLAIN_WORK;
  if (search->best_cost.cold > search->floor || sched_minds_warm(search->region)) {
    search_by_lists(search);
    search_allow(search, (search->region->is_hot ? HOT_WORK : plain) * size);
    search_by_moves(search);
  }
  if (search->region->is_hot) {
    search_allow(search, size <= SCHED_ALWAYS_EXACT ? INT_MAX : EXACT_WORK * size);
    search_exactly(search);
  }
  if (search->region->is_loop) {
    search_allow(search, LOOP_WORK * size);
    search_round_loop(search);
  }
  search_for_fillers(search);
}

static bool beats(const struct sched_region *region, struct sched_cost a, struct sched_cost b) {
  return a.cold < b.cold || (sched_minds_warm(region) && a.warm < b.warm) ||
         (a.stalls < b.stalls && !(sched_minds_warm(region) && a.warm > b.warm));
}

static void improve_by_renaming(struct search *search) {
  struct search renaming = *search;
  renaming.renames = true;
  search_make_bundles(&renaming, search->values->after_renaming);
  improve(&renaming);
  if (beats(search->region, renaming.best_cost, search->best_cost))
    *search = renaming;
}

int schedule_floor(const struct sched_region *region) {
  struct arena *arena = arena_create();
  const struct pipeline outline = pipeline_outline(arena, region);
  const int floor = pipeline_floor(&outline);
  arena_destroy(arena);
  return floor;
}

struct sched_survey schedule_survey(const struct sched_region *region) {
  struct sched_region cold = *region;
  cold.ops = sched_body(region);
  cold.head_count = 0;
  struct arena *arena = arena_create();
  struct pipeline *pipeline = pipeline_create(arena, &cold);
  const struct sched_order given = sched_given_order();
  const int cycles = pipeline_time_cold(pipeline, &given);
  struct sched_survey survey = {.cost = {cycles, pipeline_time_warm(pipeline, &given), 0}};
  for (unsigned op = 0; op < region->body_count; op++)
    if (region->is_loop || pipeline->steps[op + 1].issue + pipeline->ops[op].height >= cycles)
      survey.critical |= single_bit(op);
  survey.has_slack = region->is_loop && survey.cost.warm > pipeline_loop_floor(pipeline);
  survey.may_improve = (region->is_loop ? survey.has_slack : sched_minds_warm(region)) ||
                       pipeline_stalls(pipeline, &given) ||
                       (cycles > pipeline_bound(pipeline, pipeline->steps, UINT64_MAX) &&
                        cycles > pipeline_floor(pipeline));
  arena_destroy(arena);
  return survey;
}

bool schedule_region(const struct sched_region *region, struct schedule *result) {
  struct arena *arena = arena_create();
  struct search search;
  search_start(&search, arena, values_create(arena, region), result);
  improve(&search);
  if (search.values->can_rename &&
      (search.best_cost.cold > search.floor || search.best_cost.stalls || region->is_loop))
    improve_by_renaming(&search);

  const bool is_better = beats(region, search.best_cost, search.given);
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
