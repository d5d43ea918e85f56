/* Lifts integers of two words. A pseudo holds a token for them, and storage the words. */
#include "gcc/pattern-lifter.h"

const expr *pattern_lifter::token(rtx pair) {
  return expr_reg(memory, 64, lift_register(function, REGNO(pair)));
}

const expr *pattern_lifter::word_of(rtx x, bool is_high) {
  if (CONST_INT_P(x))
    return expr_const(memory, 64, is_high ? -(INTVAL(x) < 0) : INTVAL(x));
  if (is_pair_in_memory(x))
    return bytes(x, is_high == WORDS_BIG_ENDIAN ? 0 : 8, 8);
  return is_pair(x) ? expr_word_of(memory, token(x), is_high) : nullptr;
}

/* A word, or its low part. */
const expr *pattern_lifter::part_of_pair(rtx x, unsigned width) {
  const unsigned position = subreg_lsb(x).to_constant();
  const expr *word = position % 64 ? nullptr : word_of(SUBREG_REG(x), position);
  return word && width < 64 ? expr_unary(memory, EXPR_TRUNCATE, width, word) : word;
}

/* z counts leading zeros into the high word, and leaves a function of the operand in the low. */
const expr *pattern_lifter::counted_pair(rtx x) {
  rtx high = GET_CODE(XEXP(x, 0)) == ASHIFT && XEXP(XEXP(x, 0), 1) == GEN_INT(64)
                 ? XEXP(XEXP(x, 0), 0)
                 : x;
  if (GET_CODE(high) != ZERO_EXTEND || GET_CODE(XEXP(high, 0)) != CLZ ||
      GET_CODE(XEXP(x, 1)) != ZERO_EXTEND)
    return nullptr;
  const expr *count = integer(XEXP(high, 0), 64);
  expr *low = node(EXPR_OTHER, 64);
  low->value = CLZ;
  low->origin = XEXP(high, 0);
  return count ? expr_pair(memory, with(low, count->operand[0]), count) : nullptr;
}

/* A plain load or store of two words is left to GCC, which splits it if that pays. */
const expr *pattern_lifter::pair(rtx x) {
  if (is_pair(x) || CONST_INT_P(x))
    return expr_pair(memory, word_of(x, false), word_of(x, true));
  const expr_code code = operator_of(GET_CODE(x));
  if (code == EXPR_IOR && !word_of(XEXP(x, 0), false))
    return counted_pair(x);
  const bool carries = code == EXPR_PLUS || code == EXPR_MINUS;
  if (!carries && (code < EXPR_AND || code > EXPR_XOR))
    return nullptr;
  expr *const low = node(code, 64), *const high = node(code, 64);
  for (int i = 0; i < 2; i++)
    if (!with(low, word_of(XEXP(x, i), false)) || !with(high, word_of(XEXP(x, i), true)))
      return nullptr;
  const expr *carry = code == EXPR_PLUS
                          ? expr_binary(memory, EXPR_LTU, 64, low, low->operand[0])
                          : expr_binary(memory, EXPR_LTU, 64, low->operand[0], low->operand[1]);
  return expr_pair(memory, low, carries ? expr_binary(memory, code, 64, high, carry) : high);
}

bool pattern_lifter::store_pair(rtx destination, rtx source) {
  const expr *value = BINARY_P(source) ? pair(source) : nullptr;
  for (const bool is_high : {bool(WORDS_BIG_ENDIAN), !WORDS_BIG_ENDIAN})
    if (!value || !add(EFFECT_STORE, word_of(destination, is_high), value->operand[is_high]))
      return false;
  return true;
}

/* Both have the words in one order. */
bool pattern_lifter::spill_pair(rtx destination, rtx source) {
  for (unsigned i = 0; i < 2; i++) {
    const expr *slot = bytes(destination, 8 * i, 8);
    const expr *word = reg(gen_rtx_REG(DImode, REGNO(source) + i));
    if (!slot || !expr_is_slot(slot) || !add(EFFECT_STORE, slot, word))
      return false;
  }
  traits |= TRAIT_FIXED_NAMES;
  return true;
}

bool pattern_lifter::set_word_of_pair(rtx destination, rtx source) {
  rtx whole = SUBREG_REG(destination);
  const bool is_low = subreg_lowpart_p(destination);
  const expr *value = MEM_P(source) ? nullptr : integer(source, 64);
  return value && add(EFFECT_SET, token(whole),
                      expr_pair(memory, is_low ? value : word_of(whole, false),
                                is_low ? word_of(whole, true) : value));
}
