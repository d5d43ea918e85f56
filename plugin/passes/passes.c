#include "passes/passes.h"

#include "options/options.h"
#include "passes/extend/sink.h"
#include "passes/peepholes.h"
#include "passes/schedule/scheduler.h"
#include "passes/sweep.h"
#include "support/bits.h"

static const struct sweep extend = {OPTION_PASS_EXTEND, extend_peepholes, "extend.unread-result"};
static const struct sweep rotate = {OPTION_PASS_ROTATE, rotate_peepholes, "rotate.unread-result"};
static const struct sweep compare = {OPTION_PASS_COMPARE, compare_peepholes,
                                     "compare.unread-result"};
static const struct sweep *const sweeps[] = {&extend, &rotate, &compare};

void run_peepholes(struct editor *editor, unsigned chosen) {
  const bool extends_late = chosen & OPTION_PASS_EXTEND && editor->graph->stage == STAGE_LATE;
  if (!(chosen & (OPTION_PASS_EXTEND | OPTION_PASS_ROTATE | OPTION_PASS_COMPARE)))
    return;
  if (extends_late)
    sink_results(editor);
  facts_keep_values(editor->facts, true);
  for (size_t i = 0; i < COUNT_OF(sweeps); i++)
    if (chosen & sweeps[i]->pass)
      sweep_function(editor, sweeps[i]);
  if (!extends_late)
    return;
  editor->is_closing = true;
  for (unsigned b = 0; b < editor->graph->block_count; b++)
    for (struct insn *insn = editor->graph->blocks[b]->first; insn; insn = insn->next)
      if (insn->awaits_closing)
        insn_touch(insn);
  sweep_function(editor, &extend);
}

void run_scheduler(struct editor *editor) {
  const struct graph *graph = editor->graph;
  facts_keep_values(editor->facts, false);
  if (graph->stage == STAGE_EARLY) {
    relieve_pressure(editor);
    return;
  }
  enum { SINK, HOIST, REORDER };
  struct scheduler scheduler = {.editor = editor};
  for (unsigned step = SINK; step <= REORDER; step++) {
    for (unsigned b = 0; b < graph->block_count; b++) {
      if (!is_worth_scheduling(graph->blocks[b]))
        continue;
      if (step == REORDER)
        reorder_block(&scheduler, graph->blocks[b]);
      else
        move_over_jumps(&scheduler, graph->blocks[b], step == SINK);
    }
  }
}

void print_rewrites(FILE *out) {
  for (size_t i = 0; i < COUNT_OF(sweeps); i++) {
    for (const struct peephole *const *each = sweeps[i]->peepholes; *each; each++)
      for (unsigned r = 0; r < PEEPHOLE_MAX_REWRITES && (*each)->rewrites[r]; r++)
        fprintf(out, "  %s\n", (*each)->rewrites[r]);
    fprintf(out, "  %s\n", sweeps[i]->unread_result);
  }
  fputs("  extend.sunk\n  schedule.reorder\n  schedule.rename\n  schedule.hoist\n  schedule.sink\n"
        "  schedule.pressure\n",
        out);
}
