/* Fold an extension or a sum into every insn that reads it.
 *
 *   before:  agr  r1,r6                after:  l    r4,0(r1,r6)
 *            l    r4,0(r1)                     st   r2,0(r1,r6)
 *            st   r2,0(r1)
 *
 * Safe while the insn's inputs are unchanged, and it neither loads nor traps. */
#include "edit/readers.h"
#include "passes/peephole.h"

static bool is_leaf(const struct expr *expr) {
  return expr->code == EXPR_REG || expr->code == EXPR_CONST;
}

static bool fold_into_readers(struct editor *editor, struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  if (!set || editor->graph->registers[set->target->reg].kind != REGISTER_GENERAL)
    return false;
  const struct expr *value = set->value;
  if (!is_leaf(value->operand[value->operand_count - 1]) || expr_contains(value, EXPR_MEM) ||
      expr_contains(value, EXPR_OTHER))
    return false;
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  redirect_readers(editor, &edit, insn, set->target->reg, value, 0);
  edit_remove(&edit, insn);
  return editor_commit(editor, &edit, "extend.folded");
}

const struct peephole extend_fold = {
    .rewrites = {"extend.folded"},
    .operators = OPERATOR(PLUS) | OPERATOR(ZERO_EXTEND) | OPERATOR(SIGN_EXTEND),
    .needs_allocation = true,
    .apply = fold_into_readers,
};
