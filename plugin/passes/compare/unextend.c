/* Compares words, where an extension serves only to compare doublewords.
 *
 *   before:  clrldi r9,r9,32         after:  cmplw r9,r30
 *            cmpld  r9,r30                   ...
 *            ...                             sth   r9,0(r3)
 *            sth    r9,0(r3)
 *
 * Safe when the other operand is extended alike, and no other reader demands the upper half. */
#include "passes/compare/source.h"

enum { NARROW_WIDTH = 32 };

static struct insn *extension_for(const struct test *test, const struct expr *operand) {
  struct insn *writer =
      operand->code == EXPR_REG ? insn_writer_before(test->setter, operand->reg) : NULL;
  const struct effect *set = writer ? insn_single_set(writer) : NULL;
  const struct expr *value = set ? set->value : NULL;
  if (!value ||
      !(value->code == EXPR_AND
            ? value->operand[1]->value == UINT32_MAX
            : (value->code == EXPR_ZERO_EXTEND || value->code == EXPR_SIGN_EXTEND) &&
                  value->operand[0]->width == NARROW_WIDTH) ||
      value->operand[0]->code != EXPR_REG || value->operand[0]->reg != operand->reg)
    return NULL;
  uint64_t demand = demand_after(test->setter, operand->reg);
  for (const struct insn *insn = writer->next; insn != test->setter; insn = insn->next)
    demand |= demand_by(insn, operand->reg);
  return demand <= UINT32_MAX ? writer : NULL;
}

static const struct expr *low_word(struct arena *arena, const struct expr *operand) {
  return operand->code == EXPR_REG ? expr_reg(arena, NARROW_WIDTH, operand->reg)
                                   : expr_const(arena, NARROW_WIDTH, operand->value);
}

static bool narrow_test(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_predicates(editor, insn);
  if (!pass || pass->test.left->width <= NARROW_WIDTH || pass->test.left->code != EXPR_REG ||
      pass->test.right->operand_count)
    return false;
  const struct test *test = &pass->test;
  struct insn *extension = extension_for(test, test->left);
  extension = extension ? extension : extension_for(test, test->right);
  if (!extension || test->right->code == EXPR_OTHER)
    return false;
  const struct source source = {.insn = insn,
                                .left = low_word(pass->arena, test->left),
                                .right = low_word(pass->arena, test->right)};
  struct matches matches;
  struct edit edit = edit_begin(editor->graph);
  edit_remove(&edit, extension);
  return matches_find(&matches, pass, NULL, value_read(&pass->values, insn, source.left),
                      value_read(&pass->values, insn, source.right)) &&
         source_use_in_place(pass, &edit, &source, &matches, "compare.unextended");
}

const struct peephole compare_unextend = {
    .rewrites = {"compare.unextended"},
    .operators = ANY_TEST,
    .needs_allocation = true,
    .apply = narrow_test,
};
