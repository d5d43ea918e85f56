/* The lattice of facts: making, joining, meeting and resizing them. */
#include "analysis/fact.h"

#include "support/bits.h"

struct fact fact_unknown(unsigned width) {
  const int64_t max = (int64_t)low_mask(width - 1);
  return (struct fact){.width = width, .min = -max - 1, .max = max};
}

struct fact fact_constant(unsigned width, uint64_t value) {
  const uint64_t mask = low_mask(width);
  const int64_t number = sign_extend(value, width);
  return (struct fact){width, ~value & mask, value & mask, number, number};
}

bool fact_contains(struct fact fact, uint64_t value) {
  const int64_t number = sign_extend(value, fact.width);
  return !(value & fact.zeros) && !(~value & fact.ones) && fact.min <= number && number <= fact.max;
}

unsigned fact_sign_copies(struct fact fact) {
  return fact.width - bit_length((fact.min < 0 ? ~fact.min : 0) | (fact.max < 0 ? 0 : fact.max));
}

static bool sign_is_known(struct fact fact) { return fact.min >= 0 || fact.max < 0; }

uint64_t fact_unsigned_min(struct fact fact) {
  return sign_is_known(fact) ? (uint64_t)fact.min & low_mask(fact.width) : fact.ones;
}

uint64_t fact_unsigned_max(struct fact fact) {
  return (sign_is_known(fact) ? (uint64_t)fact.max : ~fact.zeros) & low_mask(fact.width);
}

/* Raises `*bound` to the next unsigned number that has these bits, if there is one. */
static inline bool raise_to_fit(uint64_t *bound, uint64_t zeros, uint64_t ones) {
  const uint64_t wrong = (*bound & zeros) | (~*bound & ones);
  if (!wrong)
    return true;
  /* Some clear bit, no lower than the highest wrong one, must be set. The lowest costs least. */
  const uint64_t settable = ~*bound & ~zeros & ~low_mask(bit_length(wrong) - 1);
  if (!settable)
    return false;
  const uint64_t bit = settable & -settable;
  *bound = (*bound & ~(bit - 1)) | bit | ones;
  return true;
}

bool fact_reduce(struct fact *fact) {
  if (fact->zeros & fact->ones || fact->min > fact->max)
    return false;
  /* With the sign flipped, signed order is unsigned order. */
  const uint64_t mask = low_mask(fact->width);
  const uint64_t sign = single_bit(fact->width - 1);
  const uint64_t flip = (fact->zeros | fact->ones) & sign;
  const uint64_t zeros = fact->zeros ^ flip;
  const uint64_t ones = fact->ones ^ flip;
  uint64_t low = ((uint64_t)fact->min ^ sign) & mask;
  uint64_t inverted_high = ~((uint64_t)fact->max ^ sign) & mask;
  if (!raise_to_fit(&low, zeros | ~mask, ones) ||
      !raise_to_fit(&inverted_high, ones | ~mask, zeros))
    return false;
  const uint64_t high = ~inverted_high & mask;
  if (low > high)
    return false;
  const uint64_t shared = mask & ~low_mask(bit_length(low ^ high));
  fact->zeros |= shared & ~(low ^ sign);
  fact->ones |= shared & (low ^ sign);
  fact->min = sign_extend(low ^ sign, fact->width);
  fact->max = sign_extend(high ^ sign, fact->width);
  return true;
}

bool fact_meet(struct fact *fact, struct fact other) {
  if (!(other.zeros & ~fact->zeros) && !(other.ones & ~fact->ones) && other.min <= fact->min &&
      other.max >= fact->max)
    return true;
  other.zeros |= fact->zeros;
  other.ones |= fact->ones;
  other.min = other.min > fact->min ? other.min : fact->min;
  other.max = other.max < fact->max ? other.max : fact->max;
  if (!fact_reduce(&other))
    return false;
  *fact = other;
  return true;
}

/* The join of two reduced facts is reduced already. */
struct fact fact_join(struct fact a, struct fact b) {
  return (struct fact){a.width, a.zeros & b.zeros, a.ones & b.ones, a.min < b.min ? a.min : b.min,
                       a.max > b.max ? a.max : b.max};
}

struct fact fact_interval(unsigned width, uint64_t first, uint64_t span) {
  const int64_t min = sign_extend(first, width);
  const int64_t max = sign_extend(first + span, width);
  if (span > low_mask(width) || min > max)
    return fact_unknown(width);
  const uint64_t shared = low_mask(width) & ~low_mask(bit_length((uint64_t)min ^ (uint64_t)max));
  return (struct fact){width, shared & ~first, shared & first, min, max};
}

struct fact fact_truncate(struct fact fact, unsigned width) {
  if (width == fact.width)
    return fact;
  struct fact low =
      fact_interval(width, (uint64_t)fact.min, (uint64_t)fact.max - (uint64_t)fact.min);
  if (((fact.zeros & ~low.zeros) | (fact.ones & ~low.ones)) & low_mask(width)) {
    low.zeros |= fact.zeros & low_mask(width);
    low.ones |= fact.ones & low_mask(width);
    fact_reduce(&low);
  }
  return low;
}

struct fact fact_extend(struct fact fact, unsigned width, bool is_signed) {
  if (width == fact.width)
    return fact;
  const uint64_t upper = low_mask(width) & ~low_mask(fact.width);
  if (!is_signed)
    return (struct fact){width, fact.zeros | upper, fact.ones, (int64_t)fact_unsigned_min(fact),
                         (int64_t)fact_unsigned_max(fact)};
  return (struct fact){width, fact.zeros | (fact.min >= 0 ? upper : 0),
                       fact.ones | (fact.max < 0 ? upper : 0), fact.min, fact.max};
}
