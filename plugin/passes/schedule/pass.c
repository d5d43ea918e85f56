#include "passes/schedule/pass.h"

#include "passes/schedule/scheduler.h"

/* In runs for each call of the function. */
static const double LEAST_FREQUENCY = 0.02;

const char *const schedule_rewrites[] = {
    "schedule.reorder",     "schedule.rename",      "schedule.hoist",
    "schedule.rotate",      "schedule.sink",        "schedule.bypass",
    "schedule.reassociate", "schedule.whole-write", NULL};

/* Order matters only for speed, and so only where the code is thought to run. */
static bool is_worth_scheduling(const struct block *block) {
  return !block->for_size && block->frequency >= LEAST_FREQUENCY && block->last &&
         block->last->origin;
}

void run_scheduler(struct editor *editor) {
  const struct graph *graph = editor->graph;
  facts_keep_values(editor->facts, false);
  struct scheduler scheduler = {.editor = editor};
  for (unsigned b = 0; b < graph->block_count; b++)
    if (is_worth_scheduling(graph->blocks[b]))
      sink_out_of(&scheduler, graph->blocks[b]);
  for (unsigned b = 0; b < graph->block_count; b++)
    if (is_worth_scheduling(graph->blocks[b]))
      hoist_out_of(&scheduler, graph->blocks[b]);
  for (unsigned b = 0; b < graph->block_count; b++)
    if (is_worth_scheduling(graph->blocks[b]))
      schedule_block(&scheduler, graph->blocks[b], false);
}
