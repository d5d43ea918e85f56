/* Drops a compare whose predicates another insn can give, in its block or in one that dominates it.
 *
 *   before:  addi  r7,r7,-1      after:  addic. r7,r7,-1
 *            cmpdi r7,0
 *
 *   before:  cmpdi r3,9          after:  cmpdi r3,10
 *            ble   low                   blt   low
 *            cmpdi r3,10                 beq   ten
 *            beq   ten
 *
 * Safe when each reader's predicate is one that the other flags give, and nothing writes those
 * flags on the way to it. */
#include "edit/wide-forms.h"
#include "passes/compare/source.h"
#include "support/bits.h"

enum { SEARCH_DISTANCE = 32, DOMINATOR_LIMIT = 3 };

static bool offer(struct compare_state *pass, const struct source *source,
                  const struct test *earlier, const char *rewrite) {
  struct matches matches;
  const struct edit edit = edit_begin(pass->editor->graph);
  return matches_find(&matches, pass, earlier,
                      value_read(&pass->values, source->insn, source->left),
                      value_read(&pass->values, source->insn, source->right)) &&
         source_use(pass, &edit, source, &matches, rewrite);
}

static struct source source_of(struct insn *insn, const struct expr *left,
                               const struct expr *right) {
  return (struct source){insn, left, right, insn->effects, insn->effect_count, NULL, false};
}

static bool share_compare(struct compare_state *pass, struct insn *insn) {
  struct test earlier;
  const struct expr *compare = compare_effect(insn)->value;
  const struct value *left = value_read(&pass->values, insn, compare->operand[0]);
  const struct value *right = value_read(&pass->values, insn, compare->operand[1]);
  if (value_shape(left, right) != pass->test.shape ||
      !test_find(&earlier, pass->editor->graph, insn))
    return false;
  test_encode(&earlier, &pass->values, insn);
  struct source source = source_of(insn, earlier.left, earlier.right);
  if (offer(pass, &source, &earlier, "compare.repeated"))
    return true;
  for (int step = -1; earlier.right->code == EXPR_CONST && step <= 1; step += 2) {
    source.right = expr_const(pass->arena, earlier.right->width,
                              earlier.right->value + (uint64_t)(int64_t)step);
    if (offer(pass, &source, &earlier, "compare.neighbour"))
      return true;
  }
  return false;
}

/* A narrow result that is to be computed at the width of a word, and tested there. */
struct widening {
  struct compare_state *pass;
  struct insn *insn;
  const struct effect *set;
  struct extension goal;
  struct matches matches;
};

static bool offer_wide(const struct widening *widening, const struct edit *base,
                       const struct expr *wide) {
  struct compare_state *pass = widening->pass;
  const struct effect set = {
      EFFECT_SET, expr_reg(pass->arena, wide->width, widening->set->target->reg), wide, false};
  const struct source source = {
      widening->insn, wide, expr_const(pass->arena, wide->width, 0), &set, 1, NULL, false};
  return source_use(pass, base, &source, &widening->matches, "compare.wide-result");
}

static double saving(struct compare_state *pass) {
  struct insn *setter = pass->test.setter;
  return setter->block->frequency * editor_weight(pass->editor, setter->block, setter);
}

static bool test_extended_result(struct widening *widening) {
  struct compare_state *pass = widening->pass;
  struct values *values = &pass->values;
  const struct extension goal = widening->goal;
  struct insn *insn = widening->insn;
  struct value *narrow =
      value_resized(values, value_read(values, insn, widening->set->value), goal.from, false);
  if (!matches_find(&widening->matches, pass, NULL,
                    value_resized(values, narrow, goal.to, goal.is_signed),
                    value_constant(values, goal.to, 0)))
    return false;
  struct edit edit = edit_begin(pass->editor->graph);
  struct wide_form forms[MAX_WIDE_FORMS];
  const unsigned count = widening->set->target->width == goal.from
                             ? wide_forms(pass->arena, insn, widening->set->value, goal, forms)
                             : 0;
  for (unsigned i = 0; i < count; i++)
    if (!forms[i].need_count && offer_wide(widening, &edit, forms[i].value))
      return true;
  const reg_id result = widening->set->target->reg;
  if (!insn->next || !widen_web(pass->editor, &edit, insn->next, result, goal, saving(pass)) ||
      edit_current(&edit, insn) == insn)
    return false;
  return offer_wide(widening, &edit, insn_set_of(edit_current(&edit, insn), result)->value);
}

/* A sum that may wrap at its own width does not at a word's, once its operand is extended. */
static bool test_extended_sum(struct widening *widening) {
  struct compare_state *pass = widening->pass;
  const struct extension goal = widening->goal;
  const struct expr *sum = widening->set->value;
  if (sum->code != EXPR_PLUS || sum->width != goal.from || sum->operand[0]->code != EXPR_REG ||
      sum->operand[1]->code != EXPR_CONST)
    return false;
  const struct expr *step = expr_extend(pass->arena, true, goal.to, sum->operand[1]);
  const struct expr *exact =
      expr_binary(pass->arena, EXPR_PLUS, goal.to,
                  expr_extend(pass->arena, goal.is_signed, goal.to, sum->operand[0]), step);
  const reg_id operand = sum->operand[0]->reg;
  struct edit edit = edit_begin(pass->editor->graph);
  return matches_find(&widening->matches, pass, NULL,
                      value_read(&pass->values, widening->insn, exact),
                      value_constant(&pass->values, goal.to, 0)) &&
         widen_web(pass->editor, &edit, widening->insn, operand, goal, saving(pass)) &&
         offer_wide(widening, &edit,
                    expr_binary(pass->arena, EXPR_PLUS, goal.to,
                                expr_reg(pass->arena, goal.to, operand), step));
}

static bool test_wide_result(struct compare_state *pass, struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  const unsigned word = pass->editor->graph->word_width;
  if (!set || expr_contains(set->value, EXPR_MEM) || pass->test.flags == NO_REGISTER)
    return false;
  const unsigned narrow = set->target->width < word ? set->target->width : pass->test.left->width;
  for (unsigned is_signed = 0; narrow < word && is_signed < 2; is_signed++) {
    struct widening widening = {pass, insn, set, {narrow, word, is_signed}, {.test_count = 0}};
    if (test_extended_result(&widening) || test_extended_sum(&widening))
      return true;
  }
  return false;
}

static bool test_result(struct compare_state *pass, struct insn *insn) {
  const struct effect *set = insn->effects;
  const struct expr *result = set->value;
  if (set->kind != EFFECT_SET || set->implied ||
      pass->editor->graph->registers[set->target->reg].kind != REGISTER_GENERAL ||
      value_shape(value_read(&pass->values, insn, result), NULL) != pass->test.shape)
    return false;
  /* The allocator may yet remove the copy, and leave the compare-and-branch on its own. */
  if (pass->editor->graph->stage == STAGE_EARLY && result->code == EXPR_REG &&
      pass->test.flags == NO_REGISTER)
    return false;
  const struct source with_zero =
      source_of(insn, result, expr_const(pass->arena, result->width, 0));
  if (offer(pass, &with_zero, NULL, "compare.result"))
    return true;
  if (result->code == EXPR_MINUS) {
    const struct source operands = source_of(insn, result->operand[0], result->operand[1]);
    if (offer(pass, &operands, NULL, "compare.subtraction"))
      return true;
  }
  return test_wide_result(pass, insn);
}

static bool is_candidate(const struct insn *insn) { return !insn->opaque && insn_is_pure(insn); }

/* Flags are not worth keeping across a call, which therefore uses up the budget. */
static bool search_back(struct compare_state *pass, struct insn *last, unsigned *budget) {
  for (struct insn *insn = last; insn && *budget; insn = insn->previous) {
    *budget = insn->is_call ? 0 : *budget - 1;
    if (is_candidate(insn) &&
        (compare_effect(insn) ? share_compare(pass, insn) : test_result(pass, insn)))
      return true;
  }
  return false;
}

/* The compare may also stand in front of the insn that serves it, as long as no reader does. */
static bool search_ahead(struct compare_state *pass) {
  const struct test *test = &pass->test;
  unsigned budget = SEARCH_DISTANCE;
  for (struct insn *insn = test->setter->next; insn && budget--; insn = insn->next) {
    if (insn_reads(insn, test->flags) || insn->is_call)
      return false;
    if (is_candidate(insn) && !compare_effect(insn) && test_result(pass, insn))
      return true;
  }
  return false;
}

static bool changes_operands(const struct test *test, const struct insn *first,
                             const struct insn *end) {
  for (const struct insn *insn = first; insn != end; insn = insn->next) {
    for (unsigned i = 0; i < insn->write_count; i++)
      if (expr_reads(test->left, insn->writes[i]) || expr_reads(test->right, insn->writes[i]))
        return true;
    if (insn->is_call)
      return true;
  }
  return false;
}

/* Adds `block` and all between it and its dominator to the route, and gives that dominator. Null
 * if the way has a loop, is long, or changes what is compared. */
static struct block *climb(struct compare_state *pass, struct block *block) {
  const struct test *test = &pass->test;
  struct block *dominator = block->dominator;
  if (!dominator || pass->route_length == ROUTE_LIMIT)
    return NULL;
  unsigned next = pass->route_length;
  for (pass->route[pass->route_length++] = block; next < pass->route_length; next++) {
    block = pass->route[next];
    if (changes_operands(test, block->first, block == test->setter->block ? test->setter : NULL))
      return NULL;
    for (unsigned i = 0; i < block->predecessor_count; i++) {
      const struct flow_edge *edge = block->predecessors[i];
      if (edge->from->index >= block->index || edge->kind == EDGE_IRREGULAR)
        return NULL;
      if (edge->from == dominator || block_is_among(edge->from, pass->route, pass->route_length))
        continue;
      if (pass->route_length == ROUTE_LIMIT)
        return NULL;
      pass->route[pass->route_length++] = edge->from;
    }
  }
  return dominator;
}

static bool reuse_flags(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_predicates(editor, insn);
  if (!pass)
    return false;
  struct test *test = &pass->test;
  unsigned budget = SEARCH_DISTANCE;
  if (search_back(pass, test->setter->previous, &budget) || search_ahead(pass))
    return true;
  if (test_reads_memory(test))
    return false;
  struct block *block = test->setter->block;
  for (unsigned level = 0; level < DOMINATOR_LIMIT && budget; level++) {
    block = climb(pass, block);
    if (!block)
      return false;
    test_encode(test, state_renumber(pass, block), NULL);
    if (search_back(pass, block->last, &budget))
      return true;
  }
  return false;
}

const struct peephole compare_reuse = {
    .rewrites = {"compare.result", "compare.wide-result", "compare.subtraction", "compare.repeated",
                 "compare.neighbour"},
    .operators = ANY_TEST,
    .apply = reuse_flags,
};
