/* Removes a rotate whose readers are several, or in other blocks, if each can do its work at no
 * further cost.
 *
 *   before:  srwi   t,x,8          after:  rlwinm a,x,24,24,31
 *            clrlwi a,t,24                 srwi   b,x,16
 *            srwi   b,t,8
 *
 * Safe when its readers see no other value of the register, and its source lasts until the last. */
#include "analysis/uses.h"
#include "edit/readers.h"
#include "passes/rotate/emit.h"
#include "passes/rotate/root.h"
#include "passes/rotate/shape.h"

enum { MAX_READERS = 8, MAX_BLOCKS = 8 };

static bool find_readers(const struct editor *editor, struct insn *shared,
                         struct live_range *range) {
  const reg_id reg = insn_single_set(shared)->target->reg;
  const struct insn *next = shared->next;
  while (next && !insn_reads(next, reg))
    next = next->next;
  if ((next && !(next->operators & TREE_OPERATORS)) || !live_range_find(range, shared, reg) ||
      range->use_count > MAX_READERS || range->block_count > MAX_BLOCKS ||
      range->use_count + range->block_count < 2)
    return false;
  for (unsigned i = 0; i < range->use_count; i++)
    if (!may_be_root(editor, range->uses[i]))
      return false;
  return !range->block_count ||
         (shared->read_count == 1 &&
          (shared->reads[0] == reg || !live_range_sees_write(range, shared->reads[0])));
}

static bool bypass(struct editor *editor, struct insn *shared) {
  struct live_range range;
  if (!may_be_root(editor, shared) || !find_readers(editor, shared, &range))
    return false;
  struct tree tree;
  struct search search;
  tree_begin(&tree, &search, editor);
  tree.only = shared;
  tree.trust = TRUST_DEMANDED;
  struct edit edit = edit_begin(editor->graph);
  for (unsigned i = 0; i < range.use_count; i++) {
    const struct plan *plan = tree_grow(&tree, range.uses[i])
                                  ? tree_plan(&tree, insn_search_cost(editor, range.uses[i]) + 1)
                                  : NULL;
    if (!plan)
      return false;
    emit_plan(&edit, &tree, plan);
  }
  edit_remove(&edit, shared);
  for (unsigned i = 0; i < range.block_count; i++)
    relate_stand_in(&edit, range.blocks[i], range.reg, insn_single_set(shared)->value, 0);
  return editor_commit(editor, &edit, "rotate.bypass");
}

const struct peephole rotate_bypass = {
    .rewrites = {"rotate.bypass"},
    .operators = TREE_OPERATORS,
    .apply = bypass,
};
