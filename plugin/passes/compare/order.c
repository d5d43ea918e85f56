/* Makes a three-way compare of one compare, where the code combines two truth values.
 *
 *   before:  clgr  a,b               after:  slgr     a,b
 *            lghi  t,0                       locghinle a,1
 *            alcgr t,t                       locghil  a,-1
 *            clgr  b,a
 *            lghi  u,0
 *            alcgr u,u
 *            sgrk  a,t,u
 *
 * Safe when both speak of the same two values, in one order, and the flags are dead. The difference
 * serves as the result for equal values, if that is 0. */
#include "passes/compare/truth.h"
#include "passes/memory/access.h"

enum outcome { LESS, EQUAL, GREATER, OUTCOME_COUNT };

struct order {
  struct compare_state *pass;
  struct insn *root;
  const struct expr *left, *right;
  bool is_signed;
  int results[OUTCOME_COUNT];
};

/* Adds `factor` for each outcome in which one of the conditions holds. */
static bool add_outcomes(struct order *order, unsigned conditions, int factor) {
  static const struct {
    enum expr_code if_signed, if_unsigned;
    bool holds[OUTCOME_COUNT];
  } table[] = {
      {EXPR_EQ, EXPR_EQ, {false, true, false}},  {EXPR_NE, EXPR_NE, {true, false, true}},
      {EXPR_LT, EXPR_LTU, {true, false, false}}, {EXPR_GE, EXPR_GEU, {false, true, true}},
      {EXPR_GT, EXPR_GTU, {false, false, true}}, {EXPR_LE, EXPR_LEU, {true, true, false}},
  };
  for (unsigned i = 0; i < sizeof table / sizeof *table; i++) {
    if (!(conditions & condition_bit(order->is_signed ? table[i].if_signed : table[i].if_unsigned)))
      continue;
    for (enum outcome outcome = LESS; outcome < OUTCOME_COUNT; outcome++)
      order->results[outcome] += table[i].holds[outcome] ? factor : 0;
    return true;
  }
  return false;
}

static const struct expr *choose(const struct order *order, const struct expr *flags,
                                 enum outcome outcome, const struct expr *otherwise) {
  struct arena *arena = order->pass->arena;
  const enum expr_code less = order->is_signed ? EXPR_LT : EXPR_LTU;
  return expr_choice(
      arena,
      expr_binary(arena, outcome == LESS ? less : condition_swapped(less), 1, flags,
                  expr_const(arena, 64, 0)),
      expr_const(arena, otherwise->width, (uint64_t)(int64_t)order->results[outcome]), otherwise);
}

static void offer(const struct order *order, unsigned mode, bool subtracts, struct edit *best) {
  struct arena *arena = order->pass->arena;
  const unsigned width = insn_single_set(order->root)->target->width;
  if (subtracts &&
      (order->results[EQUAL] || order->left->width < width || order->right->code == EXPR_CONST))
    return;
  struct sequence sequence = sequence_begin(order->pass, order->root);
  const struct expr *start =
      subtracts ? NULL
                : sequence_compute(&sequence, expr_const(arena, width,
                                                         (uint64_t)(int64_t)order->results[EQUAL]));
  const struct expr *flags =
      sequence_compare(&sequence, mode, order->left, order->right, subtracts ? &start : NULL);
  if (!start)
    return;
  const struct expr *partial = sequence_compute(
      &sequence, choose(order, flags, GREATER, expr_reg(arena, width, start->reg)));
  sequence_offer(&sequence, choose(order, flags, LESS, partial), best);
}

/* The result is made as wide as its reader wants it. */
static struct insn *widest_root(struct insn *insn) {
  const struct expr *target = insn_single_set(insn)->target;
  struct insn *reader = sole_reader(insn, target->reg);
  const struct effect *set = reader ? insn_single_set(reader) : NULL;
  return set && reader == insn->next && set->value->code == EXPR_SIGN_EXTEND &&
                 expr_equal(set->value->operand[0], target)
             ? reader
             : insn;
}

static bool compare_once(struct editor *editor, struct insn *insn) {
  const struct graph *graph = editor->graph;
  const struct effect *set = insn_single_set(insn);
  if (graph->stage != STAGE_EARLY || !set ||
      graph->registers[set->target->reg].kind != REGISTER_GENERAL ||
      !may_be_truth(insn, set->value->operand[0]) || !may_be_truth(insn, set->value->operand[1]))
    return false;
  struct compare_state *pass = compare_state(editor);
  struct values *values = state_renumber(pass, insn->block);
  struct truth truths[2];
  if (!truth_find(&truths[0], pass, insn, set->value->operand[0]) ||
      !truth_find(&truths[1], pass, insn, set->value->operand[1]))
    return false;
  struct comparison comparison;
  comparison_make(&comparison, values, value_read(values, insn, truths->left),
                  value_read(values, insn, truths->right), CONDITIONS_SIGNED | CONDITIONS_UNSIGNED);
  struct edit best = edit_begin(editor->graph);
  for (unsigned is_signed = 0; is_signed < 2; is_signed++) {
    struct order order = {pass, widest_root(insn), truths->left, truths->right, is_signed, {0}};
    if (!add_outcomes(&order, comparison_matches(&comparison, &truths[0].predicate),
                      truths[0].when_true) ||
        !add_outcomes(&order, comparison_matches(&comparison, &truths[1].predicate),
                      set->value->code == EXPR_MINUS ? -truths[1].when_true
                                                     : truths[1].when_true) ||
        !has_same_inputs(order.left, insn, order.root) ||
        !has_same_inputs(order.right, insn, order.root))
      continue;
    for (unsigned way = 2; way < 2 * graph->flag_mode_count; way++)
      if (mode_answers(graph, way / 2, is_signed ? CONDITIONS_SIGNED : CONDITIONS_UNSIGNED))
        offer(&order, way / 2, way % 2, &best);
  }
  return best.revision_count && editor_commit(editor, &best, "compare.three-way");
}

const struct peephole compare_order = {
    .rewrites = {"compare.three-way"},
    .operators = OPERATOR(PLUS) | OPERATOR(MINUS),
    .apply = compare_once,
};
