/* Takes the carry from the addition itself, where the code works it out again by a compare.
 *
 *   before:  add   s,a,b         after:  addc  s,a,b
 *            subfc t,a,s                 addze v,c
 *            subfe u,u,u
 *            subf  v,u,c
 *
 * Safe when u is all ones exactly if s < a, the two insns that make it serve nothing else, and
 * nothing else uses the carry register between the first insn and the last. */
#include "passes/compare/state.h"

struct carry_chain {
  struct insn *compare, *spread, *user;
  const struct expr *spread_result;
  reg_id carry;
};

static bool is_only_for(const struct insn *insn, const struct insn *user, reg_id reg) {
  for (unsigned i = 0; i < insn->write_count; i++)
    if (insn->writes[i] != reg && live_after(insn, insn->writes[i]))
      return false;
  return insn_is_pure(insn) && !read_between(insn, user, reg) &&
         (insn_writes(user, reg) || !live_after(user, reg));
}

static bool find_chain(const struct graph *graph, struct insn *user, struct carry_chain *chain) {
  const struct effect *set = insn_single_set(user);
  if (!set || (set->value->code != EXPR_MINUS && set->value->code != EXPR_NEG))
    return false;
  const struct expr *subtracted = set->value->operand[set->value->operand_count - 1];
  struct insn *spread =
      subtracted->code == EXPR_REG ? insn_writer_before(user, subtracted->reg) : NULL;
  if (!spread || spread->opaque || spread->read_count != 1 ||
      graph->registers[spread->reads[0]].kind != REGISTER_SPECIAL ||
      (set->value->code == EXPR_MINUS && expr_reads(set->value->operand[0], subtracted->reg)))
    return false;
  const reg_id carry = spread->reads[0];
  *chain = (struct carry_chain){insn_writer_before(spread, carry), spread, user, subtracted, carry};
  return chain->compare && is_only_for(spread, user, subtracted->reg) &&
         is_only_for(chain->compare, spread, carry) && !written_between(spread, user, carry);
}

static bool spreads_carry_of(struct compare_state *pass, const struct carry_chain *chain,
                             const struct insn *addition, const struct expr *sum) {
  struct values *values = state_renumber(pass, addition->block);
  struct value *spread = value_read(values, chain->user, chain->spread_result);
  struct predicate predicate;
  predicate_encode(&predicate, values, EXPR_NE, spread,
                   value_constant(values, spread->expr.width, 0));
  for (unsigned i = 0; i < 2 && spread->fact.min == -1 && spread->fact.max == 0; i++) {
    struct comparison comparison;
    comparison_make(&comparison, values, value_read(values, addition, sum),
                    value_read(values, addition, sum->operand[i]), CONDITIONS_UNSIGNED);
    if (comparison_matches(&comparison, &predicate) & condition_bit(EXPR_LTU))
      return true;
  }
  return false;
}

static bool take_carry(struct compare_state *pass, const struct carry_chain *chain,
                       struct insn *addition) {
  struct editor *editor = pass->editor;
  struct arena *arena = pass->arena;
  const struct effect *set = insn_single_set(addition);
  if (!set || set->value->code != EXPR_PLUS || live_after(addition, chain->carry) ||
      written_between(addition, chain->compare, chain->carry) ||
      !spreads_carry_of(pass, chain, addition, set->value))
    return false;
  /* Either addend tells the carry. The one that the code asked about is the easier to check. */
  const struct expr *sum = set->value;
  if (sum->operand[1]->code == EXPR_REG && insn_reads(chain->compare, sum->operand[1]->reg))
    sum = expr_binary(arena, EXPR_PLUS, sum->width, sum->operand[1], sum->operand[0]);
  const struct effect carrying[] = {{EFFECT_SET, set->target, sum, false},
                                    {EFFECT_SET, expr_reg(arena, sum->width, chain->carry),
                                     expr_binary(arena, EXPR_LTU, sum->width, sum, sum->operand[0]),
                                     false}};
  const struct effect *use = insn_single_set(chain->user);
  const unsigned width = use->target->width;
  const bool negates = use->value->code == EXPR_NEG;
  struct insn *adding = editor_select_set(
      editor, use->target,
      expr_binary(arena, EXPR_PLUS, width, negates ? use->target : use->value->operand[0],
                  expr_reg(arena, width, chain->carry)));
  struct edit edit = edit_begin(editor->graph);
  edit_replace(&edit, addition, editor_select(editor, carrying, 2));
  edit_remove(&edit, chain->compare);
  edit_remove(&edit, chain->spread);
  edit_replace(&edit, chain->user, adding);
  if (negates)
    edit_insert_before(&edit, adding,
                       editor_select_set(editor, use->target, expr_const(arena, width, 0)));
  return editor_commit(editor, &edit, "compare.carry");
}

static bool use_carry(struct editor *editor, struct insn *insn) {
  struct carry_chain chain;
  if (!find_chain(editor->graph, insn, &chain))
    return false;
  for (unsigned i = 0; i < chain.compare->read_count; i++) {
    struct insn *addition = insn_writer_before(chain.compare, chain.compare->reads[i]);
    if (addition && take_carry(compare_state(editor), &chain, addition))
      return true;
  }
  return false;
}

const struct peephole compare_carry = {
    .rewrites = {"compare.carry"},
    .operators = OPERATOR(MINUS) | OPERATOR(NEG),
    .apply = use_carry,
};
