/* Removes a rotate with several readers, if each can do its work at no further cost.
 *
 *   before:  srwi   t,x,8          after:  rlwinm a,x,24,24,31
 *            clrlwi a,t,24                 srwi   b,x,16
 *            srwi   b,t,8
 *
 * Safe when all its readers are in its block, and its source lasts until the last of them. */
#include "passes/rotate/emit.h"
#include "passes/rotate/root.h"
#include "passes/rotate/shape.h"

enum { MAX_READERS = 4 };

/* The insns that read what `shared` sets, if all are in its block and move bits. */
static unsigned find_readers(const struct editor *editor, const struct insn *shared,
                             struct insn *readers[MAX_READERS]) {
  const reg_id reg = insn_single_set(shared)->target->reg;
  unsigned count = 0;
  for (struct insn *insn = shared->next; insn; insn = insn->next) {
    if (insn_reads(insn, reg)) {
      if (count == MAX_READERS || !moves_bits(editor, insn))
        return 0;
      readers[count++] = insn;
    }
    if (insn_writes(insn, reg))
      return count;
  }
  return live_at_exit(shared->block, reg) ? 0 : count;
}

static bool bypass(struct editor *editor, struct insn *shared) {
  struct insn *readers[MAX_READERS];
  const unsigned count = may_be_root(editor, shared) ? find_readers(editor, shared, readers) : 0;
  if (count < 2)
    return false;
  struct tree tree;
  struct search search;
  tree_begin(&tree, &search, editor);
  tree.only = shared;
  tree.trust = TRUST_DEMANDED;
  tree.through_logic = tree.through_shared = tree.keeps_undemanded = false;
  struct edit edit = edit_begin(editor->graph);
  for (unsigned i = 0; i < count; i++) {
    const struct plan *plan = tree_grow(&tree, readers[i])
                                  ? tree_plan(&tree, insn_search_cost(editor, readers[i]) + 1)
                                  : NULL;
    if (!plan)
      return false;
    emit_plan(&edit, &tree, plan);
  }
  edit_remove(&edit, shared);
  return editor_commit(editor, &edit, "rotate.bypass");
}

const struct peephole rotate_bypass = {
    .rewrites = {"rotate.bypass"},
    .operators = TREE_OPERATORS,
    .apply = bypass,
};
