/* Tests under mask whether some bits are all ones.
 *
 *   before:  nilf r1,48              after:  tmll r1,48
 *            chi  r1,48                      jo   next
 *            je   next
 *
 * Safe when nothing else reads the masked value, and its source is unchanged until the test. */
#include "passes/compare/source.h"
#include "passes/memory/access.h"

static bool test_for_ones(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_test(editor, insn);
  const struct test *test = pass ? &pass->test : NULL;
  struct insn *masking = test && test->right->code == EXPR_CONST && test->right->value
                             ? private_writer(insn, test->left)
                             : NULL;
  const struct effect *set = masking ? insn_single_set(masking) : NULL;
  const struct expr *field = set ? set->value : NULL;
  if (!field || field->code != EXPR_AND || field->operand[0]->code != EXPR_REG ||
      !expr_equal(field->operand[1], test->right) || !test_stands_alone(test) ||
      written_between(masking, insn, field->operand[0]->reg))
    return false;
  struct matches matches = {.tests = {test}, .test_count = 1};
  for (unsigned i = 0; i < test->reader_count; i++)
    matches.conditions[0][i] =
        condition_bit(test->readers[i].condition->code) & CONDITIONS_EQUALITY;
  const struct source source = {.insn = insn, .left = field, .right = test->right};
  struct edit edit = edit_begin(editor->graph);
  edit_remove(&edit, masking);
  return source_use(pass, &edit, &source, &matches, "compare.ones-test");
}

const struct peephole compare_ones = {
    .rewrites = {"compare.ones-test"},
    .operators = ANY_TEST,
    .needs_allocation = true,
    .apply = test_for_ones,
};
