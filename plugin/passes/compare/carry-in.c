/* Uses the form of an addition with carry that has just the addends that are needed.
 *
 *   before:  add   t,a,b             after:  adde  h,a,b
 *            addze h,t
 *
 *   before:  li    z,0               after:  addze h,a
 *            adde  h,a,z
 *
 * Safe when the sum's operands stay as they are until the carry is added. */
#include "passes/memory/access.h"

static bool offer(struct editor *editor, struct insn *insn, const struct expr *value,
                  struct insn *sum) {
  const struct effect *set = insn_single_set(insn);
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  edit_replace(&edit, insn, editor_select_changed(editor, insn, set, set->target, value));
  if (sum)
    edit_remove(&edit, sum);
  return editor_commit(editor, &edit, "compare.carry-in");
}

static bool is_carry(const struct graph *graph, const struct expr *expr) {
  return expr->code == EXPR_REG && graph->registers[expr->reg].bank == BANK_CARRY;
}

static bool take_in_sum(struct editor *editor, struct insn *insn, const struct expr *value) {
  struct insn *writer = private_writer(insn, value->operand[0]);
  const struct effect *set = writer && writer->effect_count == 1 ? insn_single_set(writer) : NULL;
  if (!set || set->value->code != EXPR_PLUS || set->value->width != value->width)
    return false;
  for (unsigned i = 0; i < writer->read_count; i++)
    if (written_between(writer, insn, writer->reads[i]))
      return false;
  return offer(
      editor, insn,
      expr_binary(editor->graph->arena, EXPR_PLUS, value->width, set->value, value->operand[1]),
      writer);
}

static bool reshape(struct editor *editor, struct insn *insn) {
  const struct graph *graph = editor->graph;
  const struct effect *set =
      insn->read_count > 1 && insn->effect_count > 1 ? insn_single_set(insn) : NULL;
  if (!set)
    return false;
  const struct expr *value = set->value;
  const struct expr *inner = value->operand[0];
  if (inner->code != EXPR_PLUS)
    return is_carry(graph, value->operand[1]) && take_in_sum(editor, insn, value);
  const bool is_last = is_carry(graph, value->operand[1]);
  const struct expr *carry = is_last ? value->operand[1] : inner->operand[1];
  const struct expr *addends[] = {inner->operand[0],
                                  is_last ? inner->operand[1] : value->operand[1]};
  for (unsigned i = 0; i < 2 && is_carry(graph, carry); i++) {
    const struct fact fact = fact_of(insn, addends[i]);
    if (addends[i]->code == EXPR_REG && fact_is_constant(fact) &&
        offer(editor, insn,
              expr_plus(graph->arena,
                        expr_binary(graph->arena, EXPR_PLUS, value->width, addends[!i], carry),
                        fact.ones),
              NULL))
      return true;
  }
  return false;
}

const struct peephole compare_carry_in = {
    .rewrites = {"compare.carry-in"},
    .operators = OPERATOR(PLUS),
    .needs_allocation = true,
    .apply = reshape,
};
