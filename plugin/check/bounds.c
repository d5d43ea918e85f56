/* Bounds as sets: making, meeting and joining them. */
#include "check/bounds.h"

#include "support/bits.h"

static uint64_t lesser(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t greater(uint64_t a, uint64_t b) { return a > b ? a : b; }

struct bounds bounds_any(unsigned width) {
  const int64_t max = (int64_t)low_mask(width - 1);
  return (struct bounds){.width = width, .high = low_mask(width), .min = -max - 1, .max = max};
}

struct bounds bounds_exactly(unsigned width, uint64_t value) {
  value &= low_mask(width);
  const int64_t number = sign_extend(value, width);
  return (struct bounds){width,  false, ~value & low_mask(width), value, value, value,
                         number, number};
}

/* Raises `value` to the next that fits the masks, if there is one. */
static bool round_up(uint64_t *value, uint64_t zeros, uint64_t ones) {
  const uint64_t wrong = (*value & zeros) | (~*value & ones);
  if (!wrong)
    return true;
  const uint64_t raisable = ~*value & ~zeros & ~low_mask(bit_length(wrong) - 1);
  if (!raisable)
    return false;
  const unsigned position = trailing_zeros(raisable);
  *value = (*value & ~low_mask(position)) | single_bit(position) | (ones & low_mask(position));
  return true;
}

/* The members of `bounds` from `low` to `high`, which have one sign. */
static struct bounds part_between(const struct bounds *bounds, uint64_t low, uint64_t high) {
  const unsigned width = bounds->width;
  const uint64_t zeros = bounds->zeros | ~low_mask(width);
  uint64_t inverse = ~lesser(high, bounds->high);
  low = greater(low, bounds->low);
  if (low > ~inverse || !round_up(&low, zeros, bounds->ones) ||
      !round_up(&inverse, bounds->ones, zeros) || low > ~inverse)
    return (struct bounds){.width = width, .empty = true};
  high = ~inverse;
  const uint64_t common = low_mask(width) & ~low_mask(bit_length(low ^ high));
  return (struct bounds){.width = width,
                         .zeros = bounds->zeros | (~low & common),
                         .ones = bounds->ones | (low & common),
                         .low = low,
                         .high = high,
                         .min = sign_extend(low, width),
                         .max = sign_extend(high, width)};
}

struct bounds bounds_tighten(struct bounds bounds) {
  struct bounds result = {.width = bounds.width, .empty = true};
  if (bounds.empty || (bounds.zeros & bounds.ones) || bounds.min > bounds.max)
    return result;
  const uint64_t mask = low_mask(bounds.width);
  if (bounds.max >= 0)
    result = part_between(&bounds, bounds.min > 0 ? (uint64_t)bounds.min : 0, (uint64_t)bounds.max);
  if (bounds.min < 0)
    result = bounds_join(result, part_between(&bounds, (uint64_t)bounds.min & mask,
                                              bounds.max < 0 ? (uint64_t)bounds.max & mask : mask));
  return result;
}

struct bounds bounds_meet(struct bounds a, struct bounds b) {
  return bounds_tighten((struct bounds){
      a.width, a.empty || b.empty, a.zeros | b.zeros, a.ones | b.ones, greater(a.low, b.low),
      lesser(a.high, b.high), a.min > b.min ? a.min : b.min, a.max < b.max ? a.max : b.max});
}

struct bounds bounds_join(struct bounds a, struct bounds b) {
  if (a.empty || b.empty)
    return a.empty ? b : a;
  return (struct bounds){a.width,
                         false,
                         a.zeros & b.zeros,
                         a.ones & b.ones,
                         lesser(a.low, b.low),
                         greater(a.high, b.high),
                         a.min < b.min ? a.min : b.min,
                         a.max > b.max ? a.max : b.max};
}

struct bounds bounds_arc(unsigned width, uint64_t start, uint64_t span) {
  struct bounds result = bounds_any(width);
  const uint64_t mask = low_mask(width);
  if (span > mask)
    return result;
  const uint64_t end = start + span;
  if ((start & mask) <= (end & mask)) {
    result.low = start & mask;
    result.high = end & mask;
  }
  if (sign_extend(start, width) <= sign_extend(end, width)) {
    result.min = sign_extend(start, width);
    result.max = sign_extend(end, width);
  }
  return result;
}

bool bounds_within(struct bounds inner, struct bounds outer) {
  return inner.empty ||
         (!outer.empty && !(outer.zeros & ~inner.zeros) && !(outer.ones & ~inner.ones) &&
          inner.low >= outer.low && inner.high <= outer.high && inner.min >= outer.min &&
          inner.max <= outer.max);
}

static uint64_t magnitude_bits(int64_t value) {
  return value < 0 ? ~(uint64_t)value : (uint64_t)value;
}

unsigned bounds_signed_width(struct bounds bounds) {
  return bit_length(magnitude_bits(bounds.min) | magnitude_bits(bounds.max)) + 1;
}
