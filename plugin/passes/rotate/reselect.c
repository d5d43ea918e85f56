/* Select afresh each tree of shifts, rotates, masks, extensions and joins of fields.
 *
 *   before:  rlwinm t,b,8,16,23        after:  rlwinm y,a,0,24,31
 *            rlwinm u,a,0,24,31                rlwimi y,b,8,16,23
 *            or     y,t,u
 *
 * 1. The new code gives each demanded bit of the root from the same bit of the same value.
 * 2. It stands where every source is still in its register, and writes only dead registers.
 * 3. In a loop it may change undemanded bits or lean on facts that such bits could affect, but
 *    not both.
 * 4. It costs less than the insns that die with the root, so rewriting ends.
 *
 * Needs known and demanded bits, which the editor keeps true. */
#include "passes/rotate/emit.h"
#include "passes/rotate/root.h"
#include "support/bits.h"

/* A plan is named for the most telling of its steps: the latest in this list. */
enum plan_kind { FUSE, SEQUENCE, LOGIC, INSERT };
extern const struct peephole rotate_reselect;

static enum plan_kind kind_of(const struct plan *plan) {
  if (!plan || plan->step.kind == STEP_SOURCE)
    return FUSE;
  const struct form *form = plan->step.form;
  enum plan_kind kind = FUSE;
  if (form && form->combine == DESC_COMBINE_INSERT)
    kind = INSERT;
  else if (form && form->combine != DESC_COMBINE_ZERO)
    kind = LOGIC;
  else if (plan->base || plan->input->step.kind != STEP_SOURCE)
    kind = SEQUENCE;
  const enum plan_kind below[] = {kind_of(plan->input), kind_of(plan->base)};
  for (unsigned i = 0; i < COUNT_OF(below); i++)
    kind = below[i] > kind ? below[i] : kind;
  return kind;
}

static bool replace_tree(struct tree *tree, struct insn *root) {
  const struct plan *plan = tree_grow(tree, root) ? tree_plan(tree, tree_dying_cost(tree)) : NULL;
  if (!plan)
    return false;
  struct edit edit = edit_begin(tree->editor->graph);
  emit_plan(&edit, tree, plan);
  return editor_commit(tree->editor, &edit, rotate_reselect.rewrites[kind_of(plan)]);
}

/* A larger tree offers more, but may hide a plan for a smaller one from the search. */
static bool replace_some_tree(struct tree *tree, struct insn *root) {
  tree->through_logic = true;
  tree->through_shared = false;
  if (replace_tree(tree, root))
    return true;
  const bool met_logic = tree->met_logic;
  tree->through_shared = tree->met_shared && tree->member_count > 1;
  if (tree->through_shared && replace_tree(tree, root))
    return true;
  tree->through_logic = tree->through_shared = false;
  return met_logic && replace_tree(tree, root);
}

static bool reselect(struct editor *editor, struct insn *root) {
  if (!may_be_root(editor, root))
    return false;
  struct tree tree;
  struct search search;
  tree_begin(&tree, &search, editor);
  const struct expr *target = insn_single_set(root)->target;
  const bool must_choose =
      root->block->loop && demand_after(root, target->reg) != low_mask(target->width);
  tree.trust = must_choose ? TRUST_LOCAL : TRUST_ALL;
  if (replace_some_tree(&tree, root))
    return true;
  tree.keeps_undemanded = true;
  tree.trust = TRUST_ALL;
  return tree.met_distrusted && replace_some_tree(&tree, root);
}

const struct peephole rotate_reselect = {
    .rewrites = {"rotate.fuse", "rotate.sequence", "rotate.logic", "rotate.insert"},
    .operators = TREE_OPERATORS,
    .apply = reselect,
};
