/* Remove a store to a spill slot that nothing reads. */
#include "passes/peephole.h"

static bool remove_dead_spill(struct editor *editor, struct insn *insn) {
  if (!insn_spills(insn) || has_live_result(insn))
    return false;
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  edit_remove(&edit, insn);
  return editor_commit(editor, &edit, "registers.dead-spill");
}

const struct peephole registers_dead_spill = {
    .rewrites = {"registers.dead-spill"},
    .operators = ANY_OPERATOR,
    .needs_allocation = true,
    .apply = remove_dead_spill,
};
