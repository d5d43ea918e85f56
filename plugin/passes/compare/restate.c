/* Tests another encoding of a predicate, so that the insns that prepared its operands can go.
 *
 *   before:  llc  r1,0(r3)       after:  llc  r1,0(r3)
 *            cli  0(r3),37               cije r1,37,out
 *            je   out
 *
 *   before:  clrlwi r9,r3,28     after:  andi. r9,r3,15
 *            cmpwi  r9,0
 *
 * The operands here are only guesses. The predicates decide whether they are right. */
#include "passes/compare/source.h"
#include "support/bits.h"

enum { NARROWEST_COMPARE = 32 };

static bool offer_operands(struct compare_state *pass, const struct expr *left,
                           const struct expr *right, const char *rewrite) {
  const struct test *test = &pass->test;
  const struct source source = {.insn = test->setter, .left = left, .right = right};
  return !(expr_equal(left, test->left) && expr_equal(right, test->right)) &&
         source_try_in_place(pass, &source, value_read(&pass->values, test->setter, left), rewrite);
}

/* The register that holds `value` for the test, at `width`; or null. */
static const struct expr *held(struct compare_state *pass, const struct value *value,
                               unsigned width) {
  const reg_id reg = value_holder(&pass->values, pass->test.setter, value);
  return reg != NO_REGISTER && pass->editor->graph->registers[reg].width >= width
             ? expr_reg(pass->arena, width, reg)
             : NULL;
}

static bool offer_range(struct compare_state *pass, const struct encoding *range,
                        const struct expr *left) {
  uint64_t bound = 0;
  if (!encoding_bound(range, &bound))
    return false;
  const bool is_signed = fact_of(pass->test.setter, left).min < 0;
  const struct expr *right = expr_const(pass->arena, range->left->expr.width, bound);
  return offer_operands(pass, left, expr_extend(pass->arena, is_signed, left->width, right),
                        "compare.direct");
}

/* After allocation, a masked value that is only tested may still need a register. */
static bool offer_mask(struct compare_state *pass, const struct expr *operand, uint64_t mask) {
  struct insn *setter = pass->test.setter;
  const unsigned width = operand->width;
  struct source source = {.insn = setter,
                          .left = expr_binary(pass->arena, EXPR_AND, width, operand,
                                              expr_const(pass->arena, width, mask)),
                          .right = expr_const(pass->arena, width, 0)};
  struct effect clobber = {.kind = EFFECT_CLOBBER};
  if (pass->editor->graph->stage == STAGE_LATE) {
    const reg_id scratch = editor_scratch(pass->editor, setter, setter, width, 0);
    clobber.target = expr_reg(pass->arena, width, scratch);
    source.effects = &clobber;
    source.effect_count = scratch != NO_REGISTER;
  }
  return !expr_equal(source.left, pass->test.left) &&
         source_try_in_place(pass, &source, value_read(&pass->values, setter, source.left),
                             "compare.mask-test");
}

static bool offer_encoding(struct compare_state *pass, const struct encoding *encoding) {
  const unsigned own = encoding->left->expr.width;
  unsigned width = own > NARROWEST_COMPARE ? own : NARROWEST_COMPARE;
  if (encoding->kind == ENCODING_MASK && encoding->mask <= low_mask(NARROWEST_COMPARE - 1))
    width = NARROWEST_COMPARE;
  const struct expr *left = held(
      pass, value_resized(&pass->values, encoding->left, own < width ? own : width, false), width);
  if (!left)
    return false;
  if (encoding->kind == ENCODING_MASK)
    return encoding->mask != low_mask(width) && offer_mask(pass, left, encoding->mask);
  if (encoding->kind == ENCODING_RANGE)
    return offer_range(pass, encoding, left);
  const struct expr *right = held(pass, encoding->right, width);
  return right && offer_operands(pass, left, right, "compare.direct");
}

static bool has_private_input(const struct insn *insn) {
  for (unsigned i = 0; i < insn->read_count; i++)
    if (!live_after(insn, insn->reads[i]) && insn_writer_before(insn, insn->reads[i]))
      return true;
  return false;
}

/* Numbers the block's loads, whose results may be what a compare reads from memory. */
static void number_loads(struct compare_state *pass) {
  for (const struct insn *insn = pass->test.setter->previous; insn && !insn_may_write_memory(insn);
       insn = insn->previous) {
    const struct effect *set = insn_single_set(insn);
    if (set && !set->target->flag_mode && expr_contains(set->value, EXPR_MEM))
      value_read(&pass->values, insn->next, set->target);
  }
}

static bool restate_test(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_predicates(editor, insn);
  if (!pass)
    return false;
  const struct test *test = &pass->test;
  const bool loads = test_reads_memory(test);
  if (loads)
    number_loads(pass);
  const struct predicate *predicate = &test->readers[0].predicate;
  /* The later encodings reach further back, and so leave more to be removed. */
  const bool may_gain = loads || test->left->code != EXPR_REG || has_private_input(test->setter);
  for (unsigned i = may_gain ? predicate->count : 0; i--;)
    if (offer_encoding(pass, &predicate->encodings[i]))
      return true;
  return false;
}

const struct peephole compare_restate = {
    .rewrites = {"compare.direct", "compare.mask-test"},
    .operators = ANY_TEST,
    .apply = restate_test,
};
