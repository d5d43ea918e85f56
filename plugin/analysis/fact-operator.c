/* The transfer function of each operator. A result that may be unspecified is unknown.
 *
 * Products, quotients and counts get only coarse bounds, which the checker can prove again. */
#include "analysis/fact.h"

#include "support/bits.h"

static struct fact with_bits(struct fact fact, uint64_t zeros, uint64_t ones) {
  fact.zeros |= zeros & low_mask(fact.width);
  fact.ones |= ones & low_mask(fact.width);
  fact_reduce(&fact);
  return fact;
}

static struct fact between(unsigned width, uint64_t first, uint64_t last) {
  return fact_interval(width, first, last - first);
}

/* Any signed number of `size` bits. */
static struct fact signed_field(unsigned width, unsigned size) {
  return fact_extend(fact_unknown(size < width ? size : width), width, true);
}

static uint64_t span(struct fact fact) { return (uint64_t)fact.max - (uint64_t)fact.min; }
static unsigned signed_size(struct fact fact) { return fact.width - fact_sign_copies(fact) + 1; }
static unsigned low_zeros(struct fact fact) { return trailing_zeros(~fact.zeros); }

static struct fact of_not(struct fact a) {
  return (struct fact){a.width, a.ones, a.zeros, ~a.max, ~a.min};
}

static struct fact of_sum(struct fact a, struct fact b, unsigned carry) {
  uint64_t total_span = 0;
  const struct fact range =
      __builtin_add_overflow(span(a), span(b), &total_span)
          ? fact_unknown(a.width)
          : fact_interval(a.width, (uint64_t)a.min + (uint64_t)b.min + carry, total_span);
  /* A carry is known where the least and the greatest operands agree on it. */
  const uint64_t least = a.ones + b.ones + carry;
  const uint64_t greatest = ~a.zeros + ~b.zeros + carry;
  const uint64_t known = (a.zeros | a.ones) & (b.zeros | b.ones) & ~(least ^ greatest);
  return with_bits(range, known & ~least, known & least);
}

static struct fact of_negation(struct fact a) {
  return of_sum(fact_constant(a.width, 0), of_not(a), 1);
}

static struct fact of_magnitude(struct fact a) {
  if (a.min >= 0)
    return a;
  const struct fact zero = fact_constant(a.width, 0);
  const struct fact negated = of_negation(fact_assume(EXPR_LT, a, zero));
  return a.max < 0 ? negated : fact_join(negated, fact_assume(EXPR_GE, a, zero));
}

static struct fact of_product(struct fact a, struct fact b) {
  struct fact range = signed_field(a.width, signed_size(a) + signed_size(b));
  if (a.min >= 0 && b.min >= 0)
    range =
        between(a.width, 0, low_mask(bit_length((uint64_t)a.max) + bit_length((uint64_t)b.max)));
  return with_bits(range, low_mask(low_zeros(a) + low_zeros(b)), 0);
}

static struct fact of_division(enum expr_code code, struct fact a, struct fact b) {
  const bool is_signed = code == EXPR_DIV || code == EXPR_MOD;
  if (!fact_unsigned_min(b) || (is_signed && (a.min < 0 || b.min < 0)))
    return fact_unknown(a.width);
  const bool is_quotient = code == EXPR_DIV || code == EXPR_UDIV;
  return between(a.width, 0, is_quotient ? fact_unsigned_max(a) : fact_unsigned_max(b) - 1);
}

static struct fact as_wide_as_either(struct fact a, struct fact b) {
  return signed_field(a.width, signed_size(fact_join(a, b)));
}

static struct fact of_and(struct fact a, struct fact b) {
  const uint64_t all = low_mask(a.width);
  if ((a.zeros | b.ones) == all)
    return a;
  if ((b.zeros | a.ones) == all)
    return b;
  /* Clearing bits lowers a number, unless the sign is among them. */
  struct fact range = as_wide_as_either(a, b);
  range.max = a.max > b.max ? a.max : b.max;
  if ((a.min >= 0 || b.max < 0) && a.max < range.max)
    range.max = a.max;
  if ((b.min >= 0 || a.max < 0) && b.max < range.max)
    range.max = b.max;
  return with_bits(range, a.zeros | b.zeros, a.ones & b.ones);
}

static struct fact of_or(struct fact a, struct fact b) {
  return of_not(of_and(of_not(a), of_not(b)));
}

static struct fact of_xor(struct fact a, struct fact b) {
  return with_bits(as_wide_as_either(a, b), (a.zeros & b.zeros) | (a.ones & b.ones),
                   (a.zeros & b.ones) | (a.ones & b.zeros));
}

static struct fact shifted_left(struct fact a, unsigned count) {
  const struct fact range =
      bit_length(span(a)) + count > a.width
          ? fact_unknown(a.width)
          : fact_interval(a.width, (uint64_t)a.min << count, span(a) << count);
  return with_bits(range, a.zeros << count | low_mask(count), a.ones << count);
}

static struct fact shifted_right(struct fact a, unsigned count, bool is_signed) {
  if (!count)
    return a;
  struct fact top = {a.width - count, a.zeros >> count, a.ones >> count,
                     sign_extend((uint64_t)a.min >> count, a.width - count),
                     sign_extend((uint64_t)a.max >> count, a.width - count)};
  fact_reduce(&top);
  return fact_extend(top, a.width, is_signed);
}

static struct fact of_shift(enum expr_code code, struct fact a, struct fact count) {
  if (fact_unsigned_max(count) >= a.width)
    return fact_unknown(a.width);
  const unsigned least = (unsigned)fact_unsigned_min(count);
  const unsigned most = (unsigned)fact_unsigned_max(count);
  if (least == most)
    return code == EXPR_ASHIFT ? shifted_left(a, least)
                               : shifted_right(a, least, code == EXPR_ASHIFTRT);
  if (code == EXPR_LSHIFTRT)
    return between(a.width, fact_unsigned_min(a) >> most, fact_unsigned_max(a) >> least);
  /* The two extreme counts bound the range, but say nothing of the bits for the others. */
  const struct fact ends =
      code == EXPR_ASHIFT ? fact_join(shifted_left(a, least), shifted_left(a, most))
                          : fact_join(shifted_right(a, least, true), shifted_right(a, most, true));
  const struct fact range = between(a.width, (uint64_t)ends.min, (uint64_t)ends.max);
  if (code == EXPR_ASHIFTRT)
    return range;
  return with_bits(most < fact_sign_copies(a) ? range : fact_unknown(a.width),
                   low_mask(low_zeros(a) + least), 0);
}

static struct fact of_rotate(struct fact a, struct fact count) {
  if (!fact_is_constant(count))
    return fact_unknown(a.width);
  const unsigned amount = (unsigned)(count.ones % a.width);
  return amount ? of_or(shifted_left(a, amount), shifted_right(a, a.width - amount, false)) : a;
}

static struct fact of_byte_swap(struct fact a) {
  if (a.width % 8)
    return fact_unknown(a.width);
  return with_bits(fact_unknown(a.width), __builtin_bswap64(a.zeros) >> (64 - a.width),
                   __builtin_bswap64(a.ones) >> (64 - a.width));
}

static struct fact of_count(const struct expr *expr, struct fact a) {
  if (expr->code == EXPR_POPCOUNT)
    return between(expr->width, a.ones == low_mask(a.width) ? a.width : 0, a.width);
  if (expr->code == EXPR_PARITY)
    return between(expr->width, 0, 1);
  if (!fact_contains(a, 0))
    return between(expr->width, 0, a.width - 1);
  return expr->size == a.width ? between(expr->width, fact_is_constant(a) ? a.width : 0, a.width)
                               : fact_unknown(expr->width);
}

static struct fact resized(struct fact a, unsigned width, bool is_signed) {
  return width < a.width ? fact_truncate(a, width) : fact_extend(a, width, is_signed);
}

static struct fact of_extract(const struct expr *expr, struct fact a) {
  if (!expr->size || expr->position + expr->size > a.width)
    return fact_unknown(expr->width);
  const struct fact field = fact_truncate(shifted_right(a, expr->position, true), expr->size);
  return resized(field, expr->width, expr->code == EXPR_SIGN_EXTRACT);
}

static struct fact of_insert(const struct expr *expr, struct fact base, struct fact source) {
  const uint64_t field = low_mask(expr->size) << expr->position;
  return with_bits(fact_unknown(expr->width),
                   (base.zeros & ~field) | (source.zeros << expr->position & field),
                   (base.ones & ~field) | (source.ones << expr->position & field));
}

static struct fact of_choice(const struct fact *operands) {
  if (!fact_is_constant(operands[0]))
    return fact_join(operands[1], operands[2]);
  return operands[0].ones ? operands[1] : operands[2];
}

static struct fact of_condition(const struct expr *expr, const struct fact *operands) {
  if (!expr->operand[0]->flag_mode) {
    if (fact_always(expr->code, operands[0], operands[1]))
      return fact_constant(expr->width, 1);
    if (fact_always(condition_reversed(expr->code), operands[0], operands[1]))
      return fact_constant(expr->width, 0);
  }
  return between(expr->width, 0, 1);
}

static struct fact of_binary(enum expr_code code, struct fact a, struct fact b) {
  switch (code) {
  case EXPR_PLUS:
    return of_sum(a, b, 0);
  case EXPR_MINUS:
    return of_sum(a, of_not(b), 1);
  case EXPR_MULT:
    return of_product(a, b);
  case EXPR_AND:
    return of_and(a, b);
  case EXPR_IOR:
    return of_or(a, b);
  case EXPR_XOR:
    return of_xor(a, b);
  case EXPR_ASHIFT:
  case EXPR_LSHIFTRT:
  case EXPR_ASHIFTRT:
    return of_shift(code, a, b);
  case EXPR_ROTATE:
    return of_rotate(a, b);
  default:
    return of_division(code, a, b);
  }
}

static bool involves_flags(const struct expr *expr) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (expr->operand[i]->flag_mode)
      return true;
  return expr->flag_mode;
}

struct fact fact_of_operator(const struct expr *expr, const struct fact *operands) {
  if (expr_is_condition(expr->code))
    return of_condition(expr, operands);
  if (involves_flags(expr))
    return fact_unknown(expr->width);
  if (expr->code >= EXPR_PLUS && expr->code <= EXPR_ROTATE)
    return of_binary(expr->code, operands[0], operands[1]);
  switch (expr->code) {
  case EXPR_CONST:
    return fact_constant(expr->width, expr->value);
  case EXPR_NEG:
    return of_negation(operands[0]);
  case EXPR_NOT:
    return of_not(operands[0]);
  case EXPR_ABS:
    return of_magnitude(operands[0]);
  case EXPR_BSWAP:
    return of_byte_swap(operands[0]);
  case EXPR_CLZ:
  case EXPR_CTZ:
  case EXPR_POPCOUNT:
  case EXPR_PARITY:
    return of_count(expr, operands[0]);
  case EXPR_ZERO_EXTEND:
  case EXPR_SIGN_EXTEND:
  case EXPR_TRUNCATE:
    return resized(operands[0], expr->width, expr->code == EXPR_SIGN_EXTEND);
  case EXPR_ZERO_EXTRACT:
  case EXPR_SIGN_EXTRACT:
    return of_extract(expr, operands[0]);
  case EXPR_INSERT:
    return of_insert(expr, operands[0], operands[1]);
  case EXPR_IF_THEN_ELSE:
    return of_choice(operands);
  default:
    return fact_unknown(expr->width);
  }
}
