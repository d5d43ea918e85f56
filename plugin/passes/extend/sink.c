/* Move an insn past a branch, when only a colder way out reads its result.
 *
 *   before:  clrldi r10,r10,32         after:  blt    skip
 *            blt    skip                       clrldi r10,r10,32
 *
 * One that takes long, as a load does, is left to the scheduler, which times both blocks. */
#include "passes/extend/sink.h"

#include "edit/motion.h"

/* Frequencies are guesses, and the scheduler may have moved the insn up to hide its latency. */
static const double COLDER_SHARE = 0.8;

static void sink_result(struct editor *editor, struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  if (!set || insn->traits || editor->graph->registers[set->target->reg].kind != REGISTER_GENERAL)
    return;
  const struct flow_edge *edge = sinking_edge(editor, insn);
  if (!edge || edge->to->frequency > COLDER_SHARE * insn->block->frequency)
    return;
  struct edit edit = edit_begin(editor->graph);
  edit_sink(&edit, insn, edge);
  editor_commit(editor, &edit, "extend.sunk");
}

/* From the end of each block, so that an insn can follow its readers down. */
void sink_results(struct editor *editor) {
  for (unsigned b = 0; b < editor->graph->block_count; b++) {
    const struct block *block = editor->graph->blocks[b];
    for (struct insn *insn = block->successor_count == 2 ? block->last : NULL; insn;) {
      struct insn *previous = insn->previous;
      sink_result(editor, insn);
      insn = previous && !previous->block ? NULL : previous;
    }
  }
}
