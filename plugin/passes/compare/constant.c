/* Makes the constant of an equality short, by an xor, an addition or a rotate of both sides.
 *
 *   before:  lis  r9,0x7ff0        after:  rotldi r9,r3,12
 *            sldi r9,r9,32                 cmpdi  r9,0x7ff
 *            cmpd r3,r9
 *
 * Safe when every reader keeps its predicate. Done only when the constant's register dies. */
#include "passes/compare/source.h"
#include "support/bits.h"

enum { IMMEDIATE_WIDTH = 16 };

static bool is_short(uint64_t bits, unsigned width) {
  const int64_t value = sign_extend(bits, width);
  return value >= INT16_MIN && value <= UINT16_MAX;
}

/* Compares `left code constant` with `bits`, which is what that makes of the wanted value. */
static bool offer_mapped(struct compare_state *pass, enum expr_code code, uint64_t constant,
                         uint64_t bits) {
  const struct test *test = &pass->test;
  const unsigned width = test->right->width;
  if (!constant || !is_short(bits, width))
    return false;
  const struct expr *mapped =
      expr_binary(pass->arena, code, width, test->left, expr_const(pass->arena, width, constant));
  const reg_id scratch = pass->editor->graph->stage == STAGE_LATE
                             ? test->right->reg
                             : editor_scratch(pass->editor, test->setter, test->setter, width, 0);
  struct source source = {.insn = test->setter,
                          .left = expr_reg(pass->arena, width, scratch),
                          .right = expr_const(pass->arena, width, bits)};
  source.preparation = editor_select_set(pass->editor, source.left, mapped);
  return source.preparation &&
         source_try_in_place(pass, &source, value_read(&pass->values, test->setter, mapped),
                             "compare.wide-constant");
}

static bool shorten_constant(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_predicates(editor, insn);
  if (!pass || pass->test.left->code != EXPR_REG || pass->test.right->code != EXPR_REG)
    return false;
  const struct fact wanted = fact_of(insn, pass->test.right);
  if (!fact_is_constant(wanted) || is_short(wanted.ones, wanted.width) ||
      live_after(insn, pass->test.right->reg))
    return false;
  const uint64_t bits = wanted.ones;
  const uint64_t low = (uint64_t)sign_extend(bits, IMMEDIATE_WIDTH);
  if (offer_mapped(pass, EXPR_XOR, bits & ~low_mask(IMMEDIATE_WIDTH), (uint16_t)bits) ||
      offer_mapped(pass, EXPR_PLUS, low - bits, low))
    return true;
  for (unsigned amount = 1; amount < wanted.width; amount++)
    if (offer_mapped(pass, EXPR_ROTATE, amount, rotate_left(bits, amount, wanted.width)))
      return true;
  return false;
}

const struct peephole compare_constant = {
    .rewrites = {"compare.wide-constant"},
    .operators = ANY_TEST,
    .apply = shorten_constant,
};
