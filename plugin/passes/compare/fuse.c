/* Makes one insn of a compare and the branch that is its only reader.
 *
 *   before:  cr  r1,r2          after:  crjne r1,r2,next
 *            jne next
 *
 * Safe when the operands stay as they are until the branch. */
#include "passes/compare/source.h"

static bool fuse_test(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_test(editor, insn);
  if (!pass || !test_stands_alone(&pass->test))
    return false;
  const struct test *test = &pass->test;
  const struct source source = {.insn = insn, .left = test->left, .right = test->right};
  const struct edit edit = edit_begin(editor->graph);
  return source_use_in_branch(pass, &edit, &source, condition_bit(test->readers[0].condition->code),
                              "compare.and-branch");
}

const struct peephole compare_fuse = {
    .rewrites = {"compare.and-branch"},
    .operators = OPERATOR(COMPARE),
    .apply = fuse_test,
};
