/* Verifies the lattice of facts, what conditions add to them, and the facts of registers. */
#include "support/bits.h"
#include "tool/verify/exact.h"
#include "tool/verify/sample.h"

/* No sequence of values may keep a widened register fact growing for longer. */
enum { WIDENING_STEP_LIMIT = 24 };

static void report(struct verifier *verifier, bool holds, const char *rule, struct fact a,
                   struct fact b) {
  verify_that(verifier, holds, "%s of " FACT_FORMAT " and " FACT_FORMAT, rule, FACT_FIELDS(a),
              FACT_FIELDS(b));
}

static bool allows_all(struct fact fact, const struct sample *sample) {
  for (unsigned i = 0; i < sample->count; i++)
    if (!sample_allows(fact, sample->values[i]))
      return false;
  return sample_is_well_formed(fact);
}

static void try_lattice(struct verifier *verifier, const struct sample *a, const struct sample *b) {
  const struct fact joined = fact_join(a->fact, b->fact);
  report(verifier, allows_all(joined, a) && allows_all(joined, b), "join", a->fact, b->fact);
  struct fact met = a->fact;
  const bool possible = fact_meet(&met, b->fact);
  bool sound = sample_is_well_formed(met);
  for (unsigned i = 0; i < a->count; i++) {
    const uint64_t value = a->values[i];
    const bool in_both = sample_allows(b->fact, value);
    sound &= in_both == (possible && sample_allows(met, value)) &&
             in_both == fact_contains(b->fact, value) && fact_unsigned_min(a->fact) <= value &&
             value <= fact_unsigned_max(a->fact);
  }
  report(verifier, sound, "meet", a->fact, b->fact);
}

static void try_condition(struct verifier *verifier, enum expr_code condition,
                          const struct sample *a, const struct sample *b) {
  const struct fact assumed = fact_assume(condition, a->fact, b->fact);
  const bool always = fact_always(condition, a->fact, b->fact);
  bool sound = sample_is_well_formed(assumed);
  for (unsigned i = 0; i < a->count; i++) {
    const bool allowed = sample_allows(assumed, a->values[i]);
    for (unsigned j = 0; j < b->count && (always || !allowed); j++)
      sound &=
          exact_condition(condition, a->fact.width, a->values[i], b->values[j]) ? allowed : !always;
  }
  report(verifier, sound, "a condition", a->fact, b->fact);
}

static void try_overflow(struct verifier *verifier, enum expr_code code, bool is_signed,
                         const struct sample *a, const struct sample *b) {
  bool sound = true;
  if (fact_cannot_overflow(code, a->fact, b->fact, is_signed))
    for (unsigned i = 0; i < a->count; i++)
      for (unsigned j = 0; j < b->count; j++)
        sound &= exact_fits(code, a->fact.width, a->values[i], b->values[j], is_signed);
  report(verifier, sound, "overflow", a->fact, b->fact);
}

static void try_pair(struct verifier *verifier, const struct sample *a, const struct sample *b) {
  try_lattice(verifier, a, b);
  for (enum expr_code condition = EXPR_EQ; condition <= EXPR_LEU; condition++)
    try_condition(verifier, condition, a, b);
  for (enum expr_code code = EXPR_PLUS; code <= EXPR_MULT; code++) {
    try_overflow(verifier, code, false, a, b);
    try_overflow(verifier, code, true, a, b);
  }
}

void verify_ranges(struct verifier *verifier) {
  for (unsigned width = 1; width <= verifier->exhaustive_width; width++) {
    const struct samples all = sample_all(verifier, width);
    for (unsigned i = 0; i < all.count; i++)
      for (unsigned j = 0; j < all.count; j++)
        try_pair(verifier, &all.items[i], &all.items[j]);
  }
  for (unsigned width = 8; width <= 64; width *= 2)
    for (unsigned trial = 0; trial < verifier->trials * 4; trial++) {
      const struct sample a = sample_random(verifier, width);
      const struct sample b = sample_random(verifier, width);
      try_pair(verifier, &a, &b);
    }
}

static const unsigned register_widths[] = {1, 8, 16, 32, 48, 64};

static void expect_register(struct verifier *verifier, const char *rule, struct register_fact fact,
                            uint64_t value) {
  for (size_t i = 0; i < COUNT_OF(register_widths); i++) {
    const struct fact read = register_fact_read(fact, register_widths[i]);
    verify_that(verifier,
                sample_is_well_formed(read) &&
                    sample_allows(read, exact_resize(value, 64, read.width, false)),
                "%s gives " FACT_FORMAT " of %#" PRIx64, rule, FACT_FIELDS(read), value);
  }
}

/* A fact of the low bits of `value`, of some width. */
static struct fact fact_about(struct verifier *verifier, uint64_t value) {
  const unsigned width = register_widths[verify_below(verifier, COUNT_OF(register_widths))];
  return fact_join(sample_random(verifier, width).fact, fact_constant(width, value));
}

/* Widens by the successive values of a loop's variable. */
static void try_widening(struct verifier *verifier) {
  const unsigned width = verify_below(verifier, 2) ? 32 : 64;
  const uint64_t step = verify_value(verifier, 64);
  const unsigned turn = (unsigned)verify_below(verifier, 3);
  uint64_t value = verify_value(verifier, 64);
  const uint64_t first = value;
  struct register_fact fact = register_fact_written(fact_constant(width, value));
  unsigned changes = 0;
  for (unsigned trip = 0; trip < 64; trip++) {
    value = (turn == 0 ? value : turn == 1 ? value << 1 : value >> 1) + step;
    const struct register_fact next =
        register_fact_widen(fact, register_fact_written(fact_constant(width, value)));
    changes += !register_fact_equal(fact, next);
    fact = next;
  }
  expect_register(verifier, "widening", fact, first);
  expect_register(verifier, "widening", fact, value);
  verify_that(verifier, changes <= WIDENING_STEP_LIMIT, "widening from %#" PRIx64 " took %u steps",
              first, changes);
}

void verify_registers(struct verifier *verifier) {
  for (unsigned trial = 0; trial < verifier->trials * 8; trial++) {
    struct register_fact facts[2];
    uint64_t values[2];
    for (unsigned i = 0; i < 2; i++) {
      values[i] = verify_value(verifier, 64);
      facts[i] = register_fact_written(fact_about(verifier, values[i]));
      expect_register(verifier, "a write", facts[i], values[i]);
      facts[i] = register_fact_refine(facts[i], fact_about(verifier, values[i]));
      expect_register(verifier, "refining", facts[i], values[i]);
    }
    for (unsigned i = 0; i < 2; i++) {
      expect_register(verifier, "a join", register_fact_join(facts[0], facts[1]), values[i]);
      expect_register(verifier, "widening", register_fact_widen(facts[0], facts[1]), values[i]);
    }
    try_widening(verifier);
  }
}
