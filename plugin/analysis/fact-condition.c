/* What facts say of a condition or an overflow, and what a condition adds to a fact. */
#include "analysis/fact.h"

#include "support/bits.h"

bool fact_always(enum expr_code condition, struct fact a, struct fact b) {
  switch (condition) {
  case EXPR_EQ:
    return fact_is_constant(a) && fact_is_constant(b) && a.min == b.min;
  case EXPR_NE:
    return !fact_meet(&a, b);
  case EXPR_LT:
    return a.max < b.min;
  case EXPR_LE:
    return a.max <= b.min;
  case EXPR_GT:
    return a.min > b.max;
  case EXPR_GE:
    return a.min >= b.max;
  case EXPR_LTU:
    return fact_unsigned_max(a) < fact_unsigned_min(b);
  case EXPR_LEU:
    return fact_unsigned_max(a) <= fact_unsigned_min(b);
  case EXPR_GTU:
    return fact_unsigned_min(a) > fact_unsigned_max(b);
  case EXPR_GEU:
    return fact_unsigned_min(a) >= fact_unsigned_max(b);
  default:
    return false;
  }
}

static struct fact within(struct fact fact, int64_t min, int64_t max) {
  fact_meet(&fact, (struct fact){.width = fact.width, .min = min, .max = max});
  return fact;
}

/* An unsigned range that crosses the sign is two signed ones. */
static struct fact within_unsigned(struct fact fact, uint64_t low, uint64_t high) {
  const int64_t min = sign_extend(low, fact.width);
  const int64_t max = sign_extend(high, fact.width);
  if (min <= max)
    return within(fact, min, max);
  struct fact positive = fact;
  struct fact negative = fact;
  if (!fact_meet(&positive, (struct fact){.width = fact.width, .min = min, .max = INT64_MAX}))
    return within(fact, INT64_MIN, max);
  if (!fact_meet(&negative, (struct fact){.width = fact.width, .min = INT64_MIN, .max = max}))
    return positive;
  return fact_join(positive, negative);
}

static struct fact other_than(struct fact fact, int64_t number) {
  if (fact_is_constant(fact))
    return fact;
  return within(fact, fact.min + (fact.min == number), fact.max - (fact.max == number));
}

struct fact fact_assume(enum expr_code condition, struct fact a, struct fact b) {
  const uint64_t all = low_mask(a.width);
  switch (condition) {
  case EXPR_EQ:
    fact_meet(&a, b);
    return a;
  case EXPR_NE:
    return fact_is_constant(b) ? other_than(a, b.min) : a;
  case EXPR_LT:
    return b.max > a.min ? within(a, a.min, b.max - 1) : a;
  case EXPR_LE:
    return within(a, a.min, b.max);
  case EXPR_GT:
    return b.min < a.max ? within(a, b.min + 1, a.max) : a;
  case EXPR_GE:
    return within(a, b.min, a.max);
  case EXPR_LTU:
    return fact_unsigned_max(b) ? within_unsigned(a, 0, fact_unsigned_max(b) - 1) : a;
  case EXPR_LEU:
    return within_unsigned(a, 0, fact_unsigned_max(b));
  case EXPR_GTU:
    return fact_unsigned_min(b) < all ? within_unsigned(a, fact_unsigned_min(b) + 1, all) : a;
  case EXPR_GEU:
    return within_unsigned(a, fact_unsigned_min(b), all);
  default:
    return a;
  }
}

static bool fits_signed(enum expr_code code, int64_t a, int64_t b, unsigned width) {
  int64_t result = 0;
  const bool overflows = code == EXPR_PLUS    ? __builtin_add_overflow(a, b, &result)
                         : code == EXPR_MINUS ? __builtin_sub_overflow(a, b, &result)
                                              : __builtin_mul_overflow(a, b, &result);
  return !overflows && result == sign_extend((uint64_t)result, width);
}

bool fact_cannot_overflow(enum expr_code code, struct fact a, struct fact b, bool is_signed) {
  if (is_signed)
    return fits_signed(code, a.min, b.min, a.width) && fits_signed(code, a.min, b.max, a.width) &&
           fits_signed(code, a.max, b.min, a.width) && fits_signed(code, a.max, b.max, a.width);
  if (code == EXPR_MINUS)
    return fact_always(EXPR_GEU, a, b);
  const uint64_t left = fact_unsigned_max(a);
  const uint64_t right = fact_unsigned_max(b);
  uint64_t result = 0;
  const bool overflows = code == EXPR_PLUS ? __builtin_add_overflow(left, right, &result)
                                           : __builtin_mul_overflow(left, right, &result);
  return !overflows && result <= low_mask(a.width);
}
