#include "tool/verify/exact.h"

#include <gmp.h>

static void load(mpz_t number, uint64_t bits, unsigned width, bool is_signed) {
  mpz_import(number, 1, 1, sizeof bits, 0, 0, &bits);
  if (is_signed && mpz_tstbit(number, width - 1))
    mpz_cdiv_r_2exp(number, number, width);
  else
    mpz_fdiv_r_2exp(number, number, width);
}

/* Spoils `number`. */
static uint64_t wrap(mpz_t number, unsigned width) {
  uint64_t bits = 0;
  mpz_fdiv_r_2exp(number, number, width);
  mpz_export(&bits, NULL, 1, sizeof bits, 0, 0, number);
  return bits;
}

static bool fits(const mpz_t number, unsigned width, bool is_signed) {
  mpz_t excess;
  mpz_init(excess);
  mpz_fdiv_q_2exp(excess, number, is_signed ? width - 1 : width);
  const bool result = !mpz_sgn(excess) || (is_signed && !mpz_cmp_si(excess, -1));
  mpz_clear(excess);
  return result;
}

static bool reads_signed(enum expr_code code) {
  return code == EXPR_ABS || code == EXPR_SIGN_EXTEND || code == EXPR_DIV || code == EXPR_MOD ||
         code == EXPR_ASHIFTRT || (code >= EXPR_LT && code <= EXPR_LE);
}

static bool holds(enum expr_code condition, int order) {
  switch (condition) {
  case EXPR_EQ:
    return order == 0;
  case EXPR_NE:
    return order != 0;
  case EXPR_LT:
  case EXPR_LTU:
    return order < 0;
  case EXPR_LE:
  case EXPR_LEU:
    return order <= 0;
  case EXPR_GT:
  case EXPR_GTU:
    return order > 0;
  default:
    return order >= 0;
  }
}

static void arithmetic(mpz_t out, enum expr_code code, const mpz_t a, const mpz_t b) {
  static void (*const functions[])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
      [EXPR_PLUS] = mpz_add,    [EXPR_MINUS] = mpz_sub,   [EXPR_MULT] = mpz_mul,
      [EXPR_DIV] = mpz_tdiv_q,  [EXPR_UDIV] = mpz_tdiv_q, [EXPR_MOD] = mpz_tdiv_r,
      [EXPR_UMOD] = mpz_tdiv_r, [EXPR_AND] = mpz_and,     [EXPR_IOR] = mpz_ior,
      [EXPR_XOR] = mpz_xor};
  functions[code](out, a, b);
}

static bool can_divide(mpz_t scratch, const struct expr *expr, const mpz_t a, const mpz_t b) {
  if (!mpz_sgn(b))
    return false;
  mpz_tdiv_q(scratch, a, b);
  return fits(scratch, expr->width, reads_signed(expr->code));
}

static bool shift(mpz_t out, const struct expr *expr, const mpz_t a, const mpz_t count) {
  if (mpz_cmp_ui(count, expr->width) >= 0)
    return false;
  (expr->code == EXPR_ASHIFT ? mpz_mul_2exp : mpz_fdiv_q_2exp)(out, a, mpz_get_ui(count));
  return true;
}

/* For the operators that only move bits: the value of bit `bit` of the result. */
static bool moved_bit(const struct expr *expr, const mpz_t a, const mpz_t b, unsigned bit) {
  const unsigned width = expr->width;
  switch (expr->code) {
  case EXPR_BSWAP:
    return mpz_tstbit(a, width - 8 - bit / 8 * 8 + bit % 8);
  case EXPR_ROTATE:
    return mpz_tstbit(a, (bit + width - mpz_fdiv_ui(b, width)) % width);
  case EXPR_ZERO_EXTRACT:
    return bit < expr->size && mpz_tstbit(a, expr->position + bit);
  case EXPR_SIGN_EXTRACT:
    return mpz_tstbit(a, expr->position + (bit < expr->size ? bit : expr->size - 1U));
  case EXPR_INSERT:
    return bit >= expr->position && bit < expr->position + expr->size
               ? mpz_tstbit(b, bit - expr->position)
               : mpz_tstbit(a, bit);
  default:
    return mpz_tstbit(a, bit);
  }
}

static bool apply(mpz_t out, const struct expr *expr, const mpz_t a, const mpz_t b) {
  const enum expr_code code = expr->code;
  if (code >= EXPR_DIV && code <= EXPR_UMOD && !can_divide(out, expr, a, b))
    return false;
  if (code >= EXPR_ASHIFT && code <= EXPR_ASHIFTRT)
    return shift(out, expr, a, b);
  if ((code == EXPR_CLZ || code == EXPR_CTZ) && !mpz_sgn(a))
    return false;
  if (code >= EXPR_PLUS && code <= EXPR_XOR)
    arithmetic(out, code, a, b);
  else if (expr_is_condition(code))
    mpz_set_ui(out, holds(code, mpz_cmp(a, b)));
  else if (code == EXPR_NEG)
    mpz_neg(out, a);
  else if (code == EXPR_NOT)
    mpz_com(out, a);
  else if (code == EXPR_ABS)
    mpz_abs(out, a);
  else if (code == EXPR_CLZ)
    mpz_set_ui(out, expr->operand[0]->width - mpz_sizeinbase(a, 2));
  else if (code == EXPR_CTZ)
    mpz_set_ui(out, mpz_scan1(a, 0));
  else if (code == EXPR_POPCOUNT)
    mpz_set_ui(out, mpz_popcount(a));
  else if (code == EXPR_PARITY)
    mpz_set_ui(out, mpz_popcount(a) % 2);
  else
    for (unsigned bit = 0; bit < expr->width; bit++)
      (moved_bit(expr, a, b, bit) ? mpz_setbit : mpz_clrbit)(out, bit);
  return true;
}

bool exact_result(const struct expr *expr, const uint64_t *operands, uint64_t *result) {
  if (expr->code == EXPR_IF_THEN_ELSE) {
    *result = operands[0] ? operands[1] : operands[2];
    return true;
  }
  mpz_t a;
  mpz_t b;
  mpz_t out;
  mpz_inits(a, b, out, NULL);
  const bool is_signed = reads_signed(expr->code);
  load(a, operands[0], expr->operand[0]->width, is_signed);
  if (expr->operand_count > 1)
    load(b, operands[1], expr->operand[1]->width, is_signed && expr->code != EXPR_ASHIFTRT);
  const bool specified = apply(out, expr, a, b);
  *result = wrap(out, expr->width);
  mpz_clears(a, b, out, NULL);
  return specified;
}

bool exact_condition(enum expr_code condition, unsigned width, uint64_t a, uint64_t b) {
  const struct expr operand = {.code = EXPR_REG, .width = (uint8_t)width};
  const struct expr expr = {
      .code = condition, .width = 1, .operand_count = 2, .operand = {&operand, &operand}};
  uint64_t result = 0;
  exact_result(&expr, (const uint64_t[]){a, b, 0}, &result);
  return result;
}

bool exact_fits(enum expr_code code, unsigned width, uint64_t a, uint64_t b, bool is_signed) {
  mpz_t left;
  mpz_t right;
  mpz_inits(left, right, NULL);
  load(left, a, width, is_signed);
  load(right, b, width, is_signed);
  arithmetic(left, code, left, right);
  const bool result = fits(left, width, is_signed);
  mpz_clears(left, right, NULL);
  return result;
}

uint64_t exact_resize(uint64_t value, unsigned from, unsigned to, bool is_signed) {
  mpz_t number;
  mpz_init(number);
  load(number, value, from, is_signed);
  const uint64_t result = wrap(number, to);
  mpz_clear(number);
  return result;
}
