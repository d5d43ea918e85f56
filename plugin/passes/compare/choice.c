/* Removes a choice whose general arm gives the same as the special one where that is taken.
 *
 *   before:  cmpdi  x,0              after:  cntlzd r,x
 *            beq    zero
 *            cntlzd r,x
 *            ...
 *   zero:    li     r,64
 *
 * Safe when the condition is that a value equals a constant, and both arms then come to one number.
 * A conditional move just goes. Of a branch, the general arm runs in front, if it cannot trap; GCC
 * then drops the branch, which has nothing left to skip. */
#include "passes/compare/state.h"
#include "support/bits.h"

enum { FOLD_DEPTH = 8, ARM_LIMIT = 6 };

/* In instructions: a branch may also be mispredicted. */
static const double BRANCH_WEIGHT = 1.5;

/* That `subject` is `constant`. */
struct premise {
  const struct value *subject;
  struct fact constant;
};

static bool find_premise(struct premise *premise, const struct value *condition) {
  if ((condition->expr.code != EXPR_EQ && condition->expr.code != EXPR_NE) ||
      !value_is_constant(value_operand(condition, 1)))
    return false;
  *premise = (struct premise){value_operand(condition, 0), value_operand(condition, 1)->fact};
  return true;
}

/* The checker has no gates for products and quotients, so they stay unknown. */
static struct fact folded(const struct premise *premise, const struct value *value,
                          unsigned depth) {
  const struct expr *expr = &value->expr;
  if (value == premise->subject || expr->code == EXPR_CONST)
    return value == premise->subject ? premise->constant : value->fact;
  if (!depth || expr->code <= EXPR_OTHER || (expr->code >= EXPR_MULT && expr->code <= EXPR_UMOD))
    return fact_unknown(expr->width);
  struct fact operands[EXPR_MAX_OPERANDS];
  for (unsigned i = 0; i < expr->operand_count; i++)
    operands[i] = folded(premise, value_operand(value, i), depth - 1);
  return fact_of_operator(expr, operands);
}

/* Whether the two come to one number in front of `insn`, if its condition finds equality. */
static bool arms_agree(struct editor *editor, const struct insn *insn, const struct expr *condition,
                       const struct expr *first, const struct expr *second) {
  struct values *values = state_renumber(compare_state(editor), insn->block);
  struct premise premise;
  if (!find_premise(&premise, value_read(values, insn, condition)))
    return false;
  const struct fact a = folded(&premise, value_read(values, insn, first), FOLD_DEPTH);
  const struct fact b = folded(&premise, value_read(values, insn, second), FOLD_DEPTH);
  return !values->exhausted && fact_is_constant(a) && fact_is_constant(b) && a.ones == b.ones;
}

/* A short block that only computes one pseudo, or nothing, on the way to the join. */
struct arm {
  struct block *block; /* Null if the edge goes straight there. */
  struct block *join;
  const struct expr *target, *value; /* In terms of the registers at its entry. */
  unsigned length;
};

static const struct expr *composed(struct arena *arena, const struct insn *insn,
                                   const struct expr *expr) {
  const struct insn *writer = expr->code == EXPR_REG ? insn_writer_before(insn, expr->reg) : NULL;
  if (writer) {
    const struct effect *set = insn_set_of(writer, expr->reg);
    const struct expr *value =
        set && set->value->width >= expr->width ? composed(arena, writer, set->value) : NULL;
    return value && value->width > expr->width
               ? expr_unary(arena, EXPR_TRUNCATE, expr->width, value)
               : value;
  }
  struct expr *copy = expr_copy(arena, expr);
  for (unsigned i = 0; i < expr->operand_count; i++) {
    copy->operand[i] = composed(arena, insn, expr->operand[i]);
    if (!copy->operand[i])
      return NULL;
  }
  const bool takes_apart = expr_is_word_of_pair(copy) && expr_is_pair(copy->operand[0]);
  return takes_apart ? copy->operand[0]->operand[copy->value == OTHER_HIGH_WORD] : copy;
}

static bool may_run_early(const struct graph *graph, const struct insn *insn,
                          const struct insn *branch) {
  const struct effect *set = insn_single_set(insn);
  if (!set || insn->traits & TRAIT_MAY_TRAP)
    return false;
  for (unsigned i = 0; i < insn->read_count; i++)
    if (register_is_hard(insn->reads[i]) || graph->registers[insn->reads[i]].kind == REGISTER_FLAGS)
      return false;
  const reg_id reg = set->target->reg;
  for (unsigned i = 0; i < insn->write_count; i++)
    if (insn_reads(branch, insn->writes[i]) ||
        (insn->writes[i] != reg && live_after(branch, insn->writes[i])))
      return false;
  return !register_is_hard(reg) && !set->target->flag_mode;
}

static bool find_arm(const struct graph *graph, const struct flow_edge *edge, struct arm *arm) {
  struct block *block = edge->to;
  *arm = (struct arm){.join = block};
  if (block->predecessor_count > 1)
    return true;
  if (block->successor_count != 1 || !block->last || block->last->position >= ARM_LIMIT ||
      !insn_single_set(block->last))
    return false;
  *arm = (struct arm){block, block->successors[0]->to, .length = block->last->position + 1};
  for (const struct insn *insn = block->first; insn; insn = insn->next)
    if (!may_run_early(graph, insn, edge->from->last) ||
        (insn_single_set(insn)->target->reg != insn_single_set(block->last)->target->reg &&
         live_at_exit(block, insn_single_set(insn)->target->reg)))
      return false;
  arm->target = insn_single_set(block->last)->target;
  arm->value = composed(graph->arena, block->last, insn_single_set(block->last)->value);
  return arm->value;
}

static bool drop_branch(struct editor *editor, struct insn *branch) {
  const struct graph *graph = editor->graph;
  const struct block *block = branch->block;
  const struct effect *jump = graph->may_change_edges ? sole_branch(branch) : NULL;
  if (!jump || block->successor_count != 2)
    return false;
  const unsigned equal =
      (block->successors[0]->kind == EDGE_TAKEN) != (jump->value->code == EXPR_EQ);
  struct arm special;
  struct arm general;
  if (!find_arm(graph, block->successors[!equal], &general) || !general.block ||
      !find_arm(graph, block->successors[equal], &special) || special.join != general.join ||
      (special.block && !expr_equal(special.target, general.target)) ||
      bit_length(demand_at_exit(general.block, general.target->reg)) > general.target->width)
    return false;
  const double test_length = BRANCH_WEIGHT + !!jump->value->operand[0]->flag_mode;
  const double added = (double)general.length - special.length;
  const double saving =
      test_length * block->frequency - added * block->successors[equal]->frequency;
  if (saving <= 0 || !arms_agree(editor, branch, jump->value, general.value,
                                 special.block ? special.value : general.target))
    return false;
  struct edit edit = edit_begin(editor->graph);
  for (struct insn *insn = general.block->first; insn; insn = insn->next)
    edit_insert_before(&edit, branch, edit_take(&edit, insn));
  edit_add_invariant(&edit, general.block, general.target, general.value);
  for (struct insn *insn = special.block ? special.block->first : NULL; insn; insn = insn->next)
    edit_remove(&edit, insn);
  if (special.block)
    edit_add_invariant(&edit, special.block, special.target, special.value);
  edit.saved_cycles = saving;
  return editor_commit(editor, &edit, "compare.idle-branch");
}

static bool drop_choice(struct editor *editor, struct insn *insn) {
  if (insn->ends_block)
    return drop_branch(editor, insn);
  const struct effect *set = insn_single_set(insn);
  if (!set || set->value->code != EXPR_IF_THEN_ELSE || insn->access_count)
    return false;
  const struct expr *const *parts = set->value->operand;
  const struct expr *general = parts[parts[0]->code == EXPR_EQ ? 2 : 1];
  if (!arms_agree(editor, insn, parts[0], parts[1], parts[2]))
    return false;
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  if (expr_equal(general, set->target))
    edit_remove(&edit, insn);
  else
    edit_replace(&edit, insn, editor_select_set(editor, set->target, general));
  return editor_commit(editor, &edit, "compare.idle-choice");
}

const struct peephole compare_choice = {
    .rewrites = {"compare.idle-choice", "compare.idle-branch"},
    .operators = OPERATOR(IF_THEN_ELSE) | OPERATOR(EQ) | OPERATOR(NE),
    .apply = drop_choice,
};
