#include "tool/verify/sample.h"

#include "support/arena.h"
#include "support/bits.h"

bool sample_allows(struct fact fact, uint64_t value) {
  const int64_t number = sign_extend(value, fact.width);
  return (value & (fact.zeros | fact.ones)) == fact.ones && number >= fact.min &&
         number <= fact.max;
}

static uint64_t bits_of(int64_t number, unsigned width) {
  return (uint64_t)number & low_mask(width);
}

bool sample_is_well_formed(struct fact fact) {
  const uint64_t min = bits_of(fact.min, fact.width);
  const uint64_t max = bits_of(fact.max, fact.width);
  const uint64_t known = fact.zeros | fact.ones;
  return !(fact.zeros & fact.ones) && sign_extend(min, fact.width) == fact.min &&
         sign_extend(max, fact.width) == fact.max && sample_allows(fact, min) &&
         sample_allows(fact, max) &&
         (known | low_mask(bit_length(min ^ max))) == low_mask(fact.width);
}

/* The best fact of the sample's values. */
static struct fact summary(const struct sample *sample, unsigned width) {
  struct fact fact = {width, low_mask(width), low_mask(width), INT64_MAX, INT64_MIN};
  for (unsigned i = 0; i < sample->count; i++) {
    const int64_t number = sign_extend(sample->values[i], width);
    fact.zeros &= ~sample->values[i];
    fact.ones &= sample->values[i];
    fact.min = number < fact.min ? number : fact.min;
    fact.max = number > fact.max ? number : fact.max;
  }
  return fact;
}

/* A set of values stands for a fact if the best fact of it allows no others. */
struct samples sample_all(struct verifier *verifier, unsigned width) {
  struct samples samples = {0};
  const unsigned value_count = 1U << width;
  for (uint64_t set = 1; set <= low_mask(value_count); set++) {
    struct sample sample = {0};
    for (unsigned value = 0; value < value_count; value++)
      if (set >> value & 1)
        sample.values[sample.count++] = value;
    sample.fact = summary(&sample, width);
    unsigned allowed = 0;
    for (unsigned value = 0; value < value_count; value++)
      allowed += sample_allows(sample.fact, value);
    if (allowed == sample.count)
      ARENA_APPEND(verifier->arena, samples.items, samples.count) = sample;
  }
  return samples;
}

struct sample sample_random(struct verifier *verifier, unsigned width) {
  struct sample sample = {.values = {verify_value(verifier, width)}, .count = 1};
  for (uint64_t more = verify_below(verifier, 4); more; more--) {
    const uint64_t base = verify_below(verifier, 2) ? sample.values[0] : 0;
    sample.values[sample.count++] = base ^ verify_value(verifier, width);
  }
  sample.fact = summary(&sample, width);
  const uint64_t inner = (verify_value(verifier, width) & ~sample.fact.zeros) | sample.fact.ones;
  if (sample_allows(sample.fact, inner))
    sample.values[sample.count++] = inner;
  return sample;
}
