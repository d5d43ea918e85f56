/* How bounds pass through each operator, forward and backward. */
#include "check/bounds.h"

#include "support/bits.h"

static struct bounds from_masks(unsigned width, uint64_t zeros, uint64_t ones) {
  struct bounds result = bounds_any(width);
  result.zeros = zeros & low_mask(width);
  result.ones = ones & low_mask(width);
  return result;
}

static struct bounds signed_between(unsigned width, int64_t min, int64_t max) {
  return bounds_arc(width, (uint64_t)min, (uint64_t)max - (uint64_t)min);
}

static struct bounds unsigned_between(unsigned width, uint64_t low, uint64_t high) {
  return bounds_arc(width, low, high - low);
}

static uint64_t signed_span(struct bounds a) { return (uint64_t)a.max - (uint64_t)a.min; }

static struct bounds truncated(struct bounds a, unsigned width) {
  return bounds_meet(
      bounds_meet(from_masks(width, a.zeros, a.ones), unsigned_between(width, a.low, a.high)),
      signed_between(width, a.min, a.max));
}

static struct bounds zero_extended(struct bounds a, unsigned width) {
  return bounds_meet(from_masks(width, a.zeros, a.ones), unsigned_between(width, a.low, a.high));
}

static struct bounds sign_extended(struct bounds a, unsigned width) {
  return bounds_meet(from_masks(width, a.zeros, a.ones), signed_between(width, a.min, a.max));
}

static struct bounds inverted(struct bounds a) {
  const uint64_t mask = low_mask(a.width);
  return (struct bounds){a.width,        a.empty,       a.ones, a.zeros,
                         ~a.high & mask, ~a.low & mask, ~a.max, ~a.min};
}

static struct bounds sum_of_arcs(unsigned width, uint64_t start, uint64_t a_span, uint64_t b_span) {
  return a_span + b_span < a_span ? bounds_any(width) : bounds_arc(width, start, a_span + b_span);
}

static struct bounds sum(struct bounds a, struct bounds b) {
  /* A carry is known where the least sum and the greatest agree on it. */
  const uint64_t least = a.ones + b.ones;
  const uint64_t greatest = ~a.zeros + ~b.zeros;
  const uint64_t known = (a.zeros | a.ones) & (b.zeros | b.ones) & ~(least ^ greatest);
  const struct bounds ranges = bounds_meet(
      sum_of_arcs(a.width, a.low + b.low, a.high - a.low, b.high - b.low),
      sum_of_arcs(a.width, (uint64_t)a.min + (uint64_t)b.min, signed_span(a), signed_span(b)));
  return bounds_meet(ranges, from_masks(a.width, ~least & known, least & known));
}

static struct bounds difference(struct bounds a, struct bounds b) {
  return inverted(sum(inverted(a), b));
}

/* The signed range of a product or quotient, whose extremes lie at those of its operands. */
static struct bounds corners(enum expr_code code, struct bounds a, struct bounds b) {
  int64_t min = INT64_MAX;
  int64_t max = INT64_MIN;
  for (unsigned corner = 0; corner < 4; corner++) {
    const int64_t left = corner & 1 ? a.max : a.min;
    const int64_t right = corner & 2 ? b.max : b.min;
    int64_t value = 0;
    if (code == EXPR_DIV)
      value = left / right;
    else if (__builtin_mul_overflow(left, right, &value))
      return bounds_any(a.width);
    min = value < min ? value : min;
    max = value > max ? value : max;
  }
  return signed_between(a.width, min, max);
}

static struct bounds product(struct bounds a, struct bounds b) {
  const uint64_t known = low_mask(trailing_zeros(~((a.zeros | a.ones) & (b.zeros | b.ones))));
  const uint64_t even = low_mask(trailing_zeros(~a.zeros) + trailing_zeros(~b.zeros));
  const uint64_t bits = a.ones * b.ones;
  struct bounds result = from_masks(a.width, (~bits & known) | even, bits & known);
  uint64_t high = 0;
  if (!__builtin_mul_overflow(a.high, b.high, &high))
    result = bounds_meet(result, unsigned_between(a.width, a.low * b.low, high));
  return bounds_meet(result, corners(EXPR_MULT, a, b));
}

static struct bounds signed_remainder(struct bounds a, struct bounds b) {
  if (bounds_is_constant(a) && bounds_is_constant(b))
    return bounds_exactly(a.width, (uint64_t)(a.min % b.min));
  const int64_t limit = b.min > 0 ? b.max - 1 : ~b.min;
  const int64_t min = a.min > -limit ? a.min : -limit;
  const int64_t max = a.max < limit ? a.max : limit;
  return signed_between(a.width, min < 0 ? min : 0, max > 0 ? max : 0);
}

static struct bounds division(enum expr_code code, struct bounds a, struct bounds b) {
  const unsigned width = a.width;
  if (b.low == 0)
    return bounds_any(width);
  if (code == EXPR_UDIV)
    return unsigned_between(width, a.low / b.high, a.high / b.low);
  if (code == EXPR_UMOD && bounds_is_constant(a) && bounds_is_constant(b))
    return bounds_exactly(width, a.low % b.low);
  if (code == EXPR_UMOD)
    return unsigned_between(width, 0, a.high < b.high ? a.high : b.high - 1);
  if (b.min < 0 && b.max > 0) {
    const struct bounds any = bounds_any(width);
    return bounds_join(division(code, a, bounds_meet(b, signed_between(width, any.min, -1))),
                       division(code, a, bounds_meet(b, signed_between(width, 1, any.max))));
  }
  if (a.min == bounds_any(width).min && b.max == -1)
    return bounds_any(width);
  return code == EXPR_DIV ? corners(EXPR_DIV, a, b) : signed_remainder(a, b);
}

/* A bitwise result has as many copies of its sign as both operands have. */
static struct bounds bitwise(struct bounds a, struct bounds b, uint64_t zeros, uint64_t ones) {
  const struct bounds narrow = bounds_any(bounds_signed_width(bounds_join(a, b)));
  struct bounds result = from_masks(a.width, zeros, ones);
  result.min = narrow.min;
  result.max = narrow.max;
  return result;
}

static struct bounds conjunction(struct bounds a, struct bounds b) {
  if ((a.zeros | b.ones) == low_mask(a.width))
    return a;
  if ((b.zeros | a.ones) == low_mask(a.width))
    return b;
  struct bounds result = bitwise(a, b, a.zeros | b.zeros, a.ones & b.ones);
  result.high = a.high < b.high ? a.high : b.high;
  return bounds_tighten(result);
}

static struct bounds shifted_left(struct bounds a, unsigned count) {
  if (count >= a.width)
    return bounds_exactly(a.width, 0);
  struct bounds result = from_masks(a.width, a.zeros << count | low_mask(count), a.ones << count);
  if (bit_length(a.high - a.low) + count <= 64)
    result = bounds_meet(result, bounds_arc(a.width, a.low << count, (a.high - a.low) << count));
  if (bit_length(signed_span(a)) + count <= 64)
    result =
        bounds_meet(result, bounds_arc(a.width, (uint64_t)a.min << count, signed_span(a) << count));
  return result;
}

static struct bounds shifted_right(struct bounds a, unsigned count) {
  if (count >= a.width)
    return bounds_exactly(a.width, 0);
  return bounds_meet(from_masks(a.width, a.zeros >> count, a.ones >> count),
                     unsigned_between(a.width, a.low >> count, a.high >> count));
}

static struct bounds shifted(enum expr_code code, struct bounds a, unsigned count) {
  const unsigned width = a.width;
  if (code == EXPR_ASHIFT)
    return shifted_left(a, count);
  if (code == EXPR_LSHIFTRT)
    return shifted_right(a, count);
  if (code == EXPR_ASHIFTRT) {
    count = count < width ? count : width - 1;
    return bounds_meet(from_masks(width, a.zeros >> count, a.ones >> count),
                       signed_between(width, a.min >> count, a.max >> count));
  }
  count %= width;
  if (bit_length(a.high) + count <= width)
    return shifted_left(a, count);
  if (trailing_zeros(~a.zeros) + count >= width)
    return shifted_right(a, width - count);
  return from_masks(width, rotate_left(a.zeros, count, width), rotate_left(a.ones, count, width));
}

static struct bounds shifted_by_any(enum expr_code code, struct bounds a, struct bounds count) {
  if (count.high > a.width && code == EXPR_ROTATE)
    count = unsigned_between(count.width, 0, a.width - 1);
  const unsigned last = count.high < a.width ? (unsigned)count.high : a.width;
  struct bounds result = shifted(code, a, last);
  for (uint64_t each = count.low; each < last; each++)
    if (!(each & count.zeros) && !(~each & count.ones))
      result = bounds_join(result, shifted(code, a, (unsigned)each));
  return result;
}

static struct bounds counted(enum expr_code code, unsigned width, struct bounds a) {
  const uint64_t possible = ~a.zeros & low_mask(a.width);
  if (code == EXPR_POPCOUNT)
    return unsigned_between(width, population(a.ones), population(possible));
  if (code == EXPR_PARITY)
    return bounds_is_constant(a) ? bounds_exactly(width, population(a.ones) & 1)
                                 : unsigned_between(width, 0, 1);
  if (a.low == 0)
    return bounds_any(width);
  if (code == EXPR_CLZ)
    return unsigned_between(width, a.width - bit_length(a.high), a.width - bit_length(a.low));
  return unsigned_between(width, trailing_zeros(possible),
                          a.ones ? trailing_zeros(a.ones) : bit_length(a.high) - 1);
}

static struct bounds decided(bool always, bool never) {
  return always || never ? bounds_exactly(1, always) : bounds_any(1);
}

static uint64_t swap_bytes(uint64_t value, unsigned width) {
  return __builtin_bswap64(value) >> (64 - width);
}

static struct bounds of_one_operand(enum expr_code code, unsigned width, struct bounds a) {
  switch (code) {
  case EXPR_TRUNCATE:
    return truncated(a, width);
  case EXPR_ZERO_EXTEND:
    return zero_extended(a, width);
  case EXPR_SIGN_EXTEND:
    return sign_extended(a, width);
  case EXPR_BSWAP:
    return from_masks(width, swap_bytes(a.zeros, width), swap_bytes(a.ones, width));
  default:
    return counted(code, width, a);
  }
}

static struct bounds of_two_operands(enum expr_code code, struct bounds a, struct bounds b) {
  switch (code) {
  case EXPR_PLUS:
    return sum(a, b);
  case EXPR_MINUS:
    return difference(a, b);
  case EXPR_MULT:
    return product(a, b);
  case EXPR_AND:
    return conjunction(a, b);
  case EXPR_IOR:
    return inverted(conjunction(inverted(a), inverted(b)));
  case EXPR_XOR:
    if (b.ones == low_mask(b.width))
      return inverted(a);
    return bitwise(a, b, (a.zeros & b.zeros) | (a.ones & b.ones),
                   (a.zeros & b.ones) | (a.ones & b.zeros));
  case EXPR_ASHIFT:
  case EXPR_LSHIFTRT:
  case EXPR_ASHIFTRT:
  case EXPR_ROTATE:
    return shifted_by_any(code, a, b);
  case EXPR_INSERT:
    return from_masks(a.width, (a.zeros & ~low_mask(b.width)) | b.zeros,
                      (a.ones & ~low_mask(b.width)) | b.ones);
  case EXPR_EQ:
    return decided(a.low == b.high && a.high == b.low, bounds_meet(a, b).empty);
  case EXPR_LT:
    return decided(a.max < b.min, a.min >= b.max);
  case EXPR_LTU:
    return decided(a.high < b.low, a.low >= b.high);
  default:
    return division(code, a, b);
  }
}

struct bounds bounds_of_operator(enum expr_code code, unsigned width,
                                 const struct bounds *operands) {
  if (code == EXPR_IF_THEN_ELSE)
    return bounds_is_constant(operands[0]) ? operands[operands[0].low ? 1 : 2]
                                           : bounds_join(operands[1], operands[2]);
  return bounds_tighten(code <= EXPR_TRUNCATE ? of_one_operand(code, width, operands[0])
                                              : of_two_operands(code, operands[0], operands[1]));
}

static struct bounds other_than(struct bounds a, struct bounds b) {
  if (!bounds_is_constant(b) || bounds_is_constant(a))
    return a;
  a.low += a.low == b.low;
  a.high -= a.high == b.low;
  a.min += a.min == b.min;
  a.max -= a.max == b.min;
  return a;
}

/* What is left of `a` if it is below `b`, or no more than it. */
static struct bounds below(struct bounds a, struct bounds b, bool is_signed, bool strictly) {
  struct bounds limit = bounds_any(a.width);
  limit.empty = strictly && (is_signed ? b.max == limit.min : b.high == 0);
  if (limit.empty)
    return limit;
  if (is_signed)
    limit.max = b.max - strictly;
  else
    limit.high = b.high - strictly;
  return limit;
}

static struct bounds before_truncation(struct bounds wide, struct bounds narrow) {
  if (bounds_signed_width(wide) <= narrow.width)
    return sign_extended(narrow, wide.width);
  if (bit_length(wide.high) <= narrow.width)
    return zero_extended(narrow, wide.width);
  return from_masks(wide.width, narrow.zeros, narrow.ones);
}

static struct bounds before_comparison(enum expr_code code, bool holds, struct bounds self,
                                       struct bounds other, bool is_left) {
  if (code == EXPR_EQ)
    return holds ? other : other_than(self, other);
  if (holds == is_left)
    return below(self, other, code == EXPR_LT, holds);
  return inverted(below(inverted(self), inverted(other), code == EXPR_LT, holds));
}

static struct bounds operand_limit(enum expr_code code, struct bounds result,
                                   const struct bounds *operands, unsigned index) {
  const struct bounds self = operands[index];
  switch (code) {
  case EXPR_TRUNCATE:
    return before_truncation(self, result);
  case EXPR_ZERO_EXTEND:
  case EXPR_SIGN_EXTEND:
    return truncated(result, self.width);
  case EXPR_INSERT:
    return index ? truncated(result, self.width) : self;
  case EXPR_PLUS:
    return difference(result, operands[!index]);
  case EXPR_AND:
    return from_masks(self.width, result.zeros & operands[!index].ones, result.ones);
  case EXPR_XOR:
    return of_two_operands(EXPR_XOR, result, operands[!index]);
  case EXPR_EQ:
  case EXPR_LT:
  case EXPR_LTU:
    return bounds_is_constant(result)
               ? before_comparison(code, result.low, self, operands[!index], index == 0)
               : self;
  default:
    return self;
  }
}

struct bounds bounds_of_operand(enum expr_code code, struct bounds result,
                                const struct bounds *operands, unsigned index) {
  return bounds_meet(operands[index], operand_limit(code, result, operands, index));
}
