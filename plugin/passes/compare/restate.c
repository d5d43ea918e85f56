/* Asks a test's question in other words, so that the insns that prepared its operands can go.
 *
 *   before:  llc  r1,0(r3)       after:  llc  r1,0(r3)
 *            cli  0(r3),37               cije r1,37,out
 *            je   out
 *
 *   before:  clrlwi r9,r3,28     after:  andi. r9,r3,15
 *            cmpwi  r9,0
 *
 * The operands here are only guesses. The questions decide whether they are right. */
#include "passes/compare/answer.h"
#include "support/bits.h"

enum { NARROWEST_COMPARE = 32, IMMEDIATE_WIDTH = 16 };

static bool offer(struct compare_state *pass, const struct source *source, struct value *left,
                  const char *rewrite) {
  struct answers answers;
  const struct edit edit = edit_begin(pass->editor->graph);
  return answers_find(&answers, pass, false, left,
                      value_read(&pass->values, source->insn, source->right)) &&
         answer_in_place(pass, &edit, source, &answers, rewrite);
}

static bool offer_operands(struct compare_state *pass, const struct expr *left,
                           const struct expr *right, const char *rewrite) {
  const struct test *test = &pass->test;
  const struct source source = {.insn = test->setter, .left = left, .right = right};
  return !(expr_equal(left, test->left) && expr_equal(right, test->right)) &&
         offer(pass, &source, value_read(&pass->values, test->setter, left), rewrite);
}

/* The register that holds `value` for the test, at `width`; or null. */
static const struct expr *held(struct compare_state *pass, const struct value *value,
                               unsigned width) {
  const reg_id reg = value_holder(&pass->values, pass->test.setter, value);
  return reg != NO_REGISTER && pass->editor->graph->registers[reg].width >= width
             ? expr_reg(pass->arena, width, reg)
             : NULL;
}

static bool offer_range(struct compare_state *pass, const struct wording *range,
                        const struct expr *left) {
  uint64_t bound = 0;
  if (!wording_bound(range, &bound))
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
         offer(pass, &source, value_read(&pass->values, setter, source.left), "compare.mask-test");
}

static bool offer_wording(struct compare_state *pass, const struct wording *wording) {
  const unsigned own = wording->left->expr.width;
  unsigned width = own > NARROWEST_COMPARE ? own : NARROWEST_COMPARE;
  if (wording->kind == WORDING_MASK && wording->mask <= low_mask(NARROWEST_COMPARE - 1))
    width = NARROWEST_COMPARE;
  const struct expr *left = held(
      pass, value_resized(&pass->values, wording->left, own < width ? own : width, false), width);
  if (!left)
    return false;
  if (wording->kind == WORDING_MASK)
    return wording->mask != low_mask(width) && offer_mask(pass, left, wording->mask);
  if (wording->kind == WORDING_RANGE)
    return offer_range(pass, wording, left);
  const struct expr *right = held(pass, wording->right, width);
  return right && offer_operands(pass, left, right, "compare.direct");
}

/* Compares `left code constant` with what that makes of `wanted`. */
static bool offer_mapped(struct compare_state *pass, enum expr_code code, uint64_t constant,
                         struct fact wanted) {
  const struct test *test = &pass->test;
  const unsigned width = wanted.width;
  const struct expr *mapped =
      expr_binary(pass->arena, code, width, test->left, expr_const(pass->arena, width, constant));
  const struct fact image =
      fact_of_operator(mapped, (const struct fact[]){wanted, fact_constant(width, constant)});
  if (!constant || !(fact_is_extended(image, IMMEDIATE_WIDTH, true) ||
                     fact_is_extended(image, IMMEDIATE_WIDTH, false)))
    return false;
  const reg_id scratch = pass->editor->graph->stage == STAGE_LATE
                             ? test->right->reg
                             : editor_scratch(pass->editor, test->setter, test->setter, width, 0);
  struct source source = {.insn = test->setter,
                          .left = expr_reg(pass->arena, width, scratch),
                          .right = expr_const(pass->arena, width, image.ones)};
  source.preparation = editor_select_set(pass->editor, source.left, mapped);
  return source.preparation && offer(pass, &source, value_read(&pass->values, test->setter, mapped),
                                     "compare.wide-constant");
}

/* Equality with a constant that takes insns to build survives a change that makes it short. */
static bool shorten_constant(struct compare_state *pass) {
  const struct test *test = &pass->test;
  const struct fact wanted = fact_of(test->setter, test->right);
  if (test->left->code != EXPR_REG || test->right->code != EXPR_REG || !fact_is_constant(wanted) ||
      live_after(test->setter, test->right->reg))
    return false;
  const uint64_t bits = wanted.ones;
  if (offer_mapped(pass, EXPR_XOR, bits & ~low_mask(IMMEDIATE_WIDTH), wanted) ||
      offer_mapped(pass, EXPR_PLUS, (uint64_t)sign_extend(bits, IMMEDIATE_WIDTH) - bits, wanted))
    return true;
  for (unsigned amount = 1; amount < wanted.width; amount++)
    if (offer_mapped(pass, EXPR_ROTATE, amount, wanted))
      return true;
  return false;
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

bool restate_test(struct compare_state *pass) {
  const struct test *test = &pass->test;
  const bool loads = test_reads_memory(test);
  if (loads)
    number_loads(pass);
  const struct question *question = &test->readers[0].question;
  /* The later wordings reach further back, and so leave more to be removed. */
  for (unsigned i = loads || has_private_input(test->setter) ? question->count : 0; i--;)
    if (offer_wording(pass, &question->wordings[i]))
      return true;
  return shorten_constant(pass);
}

bool fuse_test(struct compare_state *pass) {
  const struct test *test = &pass->test;
  const struct source source = {.insn = test->setter, .left = test->left, .right = test->right};
  const struct edit edit = edit_begin(pass->editor->graph);
  return test->flags != NO_REGISTER &&
         answer_by_branch(pass, &edit, &source, condition_bit(test->readers[0].condition->code),
                          "compare.and-branch");
}
