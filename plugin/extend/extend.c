#include "extend/extend.h"
#include "support/bits.h"
static bool visit(void *pass, struct insn *insn) {
  struct editor *editor = pass;
  const struct effect *set = insn_single_set(insn);
  if (!set || (set->value->code != EXPR_ZERO_EXTEND && set->value->code != EXPR_SIGN_EXTEND))
    return false;
  const struct expr *source = set->value->operand[0];
  const unsigned width = set->target->width;
  if (source->code != EXPR_REG || demand_after(insn, set->target->reg) & ~low_mask(width) ||
      !fact_is_extended(register_fact_read(fact_before(insn, source->reg), width), source->width,
                        set->value->code == EXPR_SIGN_EXTEND))
    return false;
  struct edit edit = edit_begin(editor->graph);
  if (source->reg == set->target->reg)
    edit_remove(&edit, insn);
  else
    edit_replace(&edit, insn,
                 editor_select_set(editor, set->target,
                                   expr_reg(editor->graph->arena, width, source->reg)));
  return editor_commit(editor, &edit, REWRITE_EXTEND_IDLE_EXTENSION);
}

void extend_pass(struct editor *editor) {
  editor_sweep(editor, visit, editor, REWRITE_EXTEND_IDLE_EXTENSION);
}
