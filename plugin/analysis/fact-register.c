/* Facts of registers: one for all 64 bits and one for the low word, each tightened by the other. */
#include "analysis/fact.h"

#include "support/bits.h"

static struct fact whole_of(struct register_fact fact) {
  return (struct fact){64, fact.zeros, fact.ones, fact.min, fact.max};
}

static struct fact word_of(struct register_fact fact) {
  return (struct fact){32, fact.zeros & UINT32_MAX, fact.ones & UINT32_MAX, fact.word_min,
                       fact.word_max};
}

static struct register_fact packed(struct fact whole, struct fact word) {
  return (struct register_fact){
      whole.zeros | word.zeros, whole.ones | word.ones, whole.min, whole.max,
      (int32_t)word.min,        (int32_t)word.max};
}

/* Adds to `fact` what `part`, of any width, says of the bits that they share. */
static bool learn(struct fact *fact, struct fact part) {
  if (part.width >= fact->width)
    return fact_meet(fact, fact_truncate(part, fact->width));
  if (fact_is_extended(*fact, part.width, true))
    return fact_meet(fact, fact_extend(part, fact->width, true));
  if (fact_is_extended(*fact, part.width, false))
    return fact_meet(fact, fact_extend(part, fact->width, false));
  return fact_meet(fact, (struct fact){fact->width, part.zeros, part.ones, fact->min, fact->max});
}

static bool reconcile(struct fact *whole, struct fact *word) {
  do {
    if (!learn(word, *whole) || !learn(whole, *word))
      return false;
  } while ((whole->zeros | whole->ones) & ~(word->zeros | word->ones) & UINT32_MAX);
  return true;
}

struct register_fact register_fact_unknown(void) {
  return (struct register_fact){0, 0, INT64_MIN, INT64_MAX, INT32_MIN, INT32_MAX};
}

struct fact register_fact_read(struct register_fact fact, unsigned width) {
  return fact_truncate(width <= 32 ? word_of(fact) : whole_of(fact), width);
}

struct register_fact register_fact_written(struct fact value) {
  if (value.width == 64)
    return packed(value, fact_truncate(value, 32));
  /* With the sign free, the extremes are the known bits alone and all but the known zeros. */
  const struct fact whole = {64, value.zeros, value.ones, INT64_MIN + (int64_t)value.ones,
                             INT64_MAX - (int64_t)value.zeros};
  return packed(whole, fact_truncate(value.width >= 32 ? value : whole, 32));
}

struct register_fact register_fact_refine(struct register_fact fact, struct fact value) {
  struct fact whole = whole_of(fact);
  struct fact word = word_of(fact);
  const bool possible = learn(&whole, value) && learn(&word, value) && reconcile(&whole, &word);
  return possible ? packed(whole, word) : fact;
}

struct register_fact register_fact_join(struct register_fact a, struct register_fact b) {
  return packed(fact_join(whole_of(a), whole_of(b)), fact_join(word_of(a), word_of(b)));
}

/* The limits of the integer types. One short of a signed limit is where `i < n` leaves `i`, and
 * from there `i + 1` does not overflow. */
static const int64_t upper_bounds[] = {-1,         0,
                                       1,          INT8_MAX,
                                       UINT8_MAX,  INT16_MAX,
                                       UINT16_MAX, INT32_MAX - 1,
                                       INT32_MAX,  UINT32_MAX - 1,
                                       UINT32_MAX, INT64_MAX - 1,
                                       INT64_MAX};
static const int64_t lower_bounds[] = {
    1, 0, -1, INT8_MIN, INT16_MIN, INT32_MIN + 1, INT32_MIN, INT64_MIN + 1, INT64_MIN};

/* Known bits could go one at a time. So once any goes, only an aligned low part is kept, and the
 * range restores those at the top. */
static uint64_t bits_to_keep(uint64_t lost) {
  if (!lost)
    return UINT64_MAX;
  const unsigned intact = trailing_zeros(lost);
  return low_mask(intact <= 4 ? intact : 1U << (bit_length(intact) - 1));
}

static struct fact widened(struct fact old, struct fact joined) {
  const uint64_t kept = bits_to_keep((old.zeros ^ joined.zeros) | (old.ones ^ joined.ones));
  joined.zeros &= kept;
  joined.ones &= kept;
  if (joined.max > old.max) {
    const int64_t *bound = upper_bounds;
    while (*bound < joined.max)
      bound++;
    joined.max = *bound;
  }
  if (joined.min < old.min) {
    const int64_t *bound = lower_bounds;
    while (*bound > joined.min)
      bound++;
    joined.min = *bound;
  }
  fact_reduce(&joined);
  return joined;
}

struct register_fact register_fact_widen(struct register_fact old, struct register_fact next) {
  const struct register_fact joined = register_fact_join(old, next);
  if (register_fact_equal(old, joined))
    return old;
  struct fact whole = widened(whole_of(old), whole_of(joined));
  struct fact word = widened(word_of(old), word_of(joined));
  reconcile(&whole, &word);
  return register_fact_join(joined, packed(whole, word));
}

bool register_fact_equal(struct register_fact a, struct register_fact b) {
  return a.zeros == b.zeros && a.ones == b.ones && a.min == b.min && a.max == b.max &&
         a.word_min == b.word_min && a.word_max == b.word_max;
}
