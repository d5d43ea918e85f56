#include "passes/rotate/origins.h"

#include "support/bits.h"

struct origins origins_constant(uint64_t value, uint64_t care) {
  return (struct origins){.care = care, .ones = value & care, .join = EXPR_CONST};
}

struct origins origins_lost(void) {
  return (struct origins){.join = EXPR_CONST, .lost = true};
}

static struct term *find_like(struct origins *value, struct term term) {
  for (unsigned i = 0; i < value->count; i++) {
    struct term *other = &value->terms[i];
    if (other->source == term.source && other->amount == term.amount &&
        other->is_fill == term.is_fill)
      return other;
  }
  return NULL;
}

static void add_term(struct origins *value, struct term term, bool cancels) {
  if (!term.mask)
    return;
  if (term.is_fill && population(term.mask) == 1) {
    term.is_fill = false;
    term.amount = (trailing_zeros(term.mask) - term.amount) & 63;
  }
  struct term *like = find_like(value, term);
  if (like)
    like->mask = cancels ? like->mask ^ term.mask : like->mask | term.mask;
  else if (value->count < MAX_TERMS)
    value->terms[value->count++] = term;
  else
    value->lost = true;
}

static void add_terms(struct origins *to, const struct origins *from, uint64_t mask, bool cancels) {
  for (unsigned i = 0; i < from->count; i++) {
    struct term term = from->terms[i];
    term.mask &= mask;
    add_term(to, term, cancels);
  }
}

void origins_tidy(struct origins *value) {
  unsigned kept = 0;
  for (unsigned i = 0; i < value->count; i++)
    if (value->terms[i].mask)
      value->terms[kept++] = value->terms[i];
  value->count = kept;
  if (value->join != EXPR_CONST && !origins_overlap(value))
    value->join = EXPR_CONST;
}

struct origins origins_source(unsigned source, uint64_t zeros, uint64_t ones, uint64_t care) {
  struct origins result = origins_constant(ones, care);
  add_term(&result, (struct term){.mask = care & ~zeros & ~ones, .source = source}, false);
  return result;
}

/* The search's inner loop, so the unused terms are not cleared. */
struct origins origins_moved(const struct origins *value, unsigned amount, uint64_t mask) {
  struct origins result;
  result.care = rotate_left(value->care, amount, 64) & mask;
  result.ones = rotate_left(value->ones, amount, 64) & result.care;
  result.lost = value->lost;
  result.join = value->join;
  result.count = 0;
  result.terms[0] = (struct term){0};
  bool met_fill = false; /* Only a fill can become like another term. */
  for (unsigned i = 0; i < value->count; i++) {
    struct term term = value->terms[i];
    term.mask = rotate_left(term.mask, amount, 64) & mask;
    term.amount = term.is_fill ? term.amount : (term.amount + amount) & 63;
    met_fill |= term.is_fill;
    if (met_fill)
      add_term(&result, term, value->join == EXPR_XOR);
    else if (term.mask)
      result.terms[result.count++] = term;
  }
  if (met_fill || result.join != EXPR_CONST)
    origins_tidy(&result);
  return result;
}

struct origins origins_filled(const struct origins *value, unsigned position, uint64_t mask) {
  const uint64_t bit = single_bit(position);
  struct origins result =
      origins_constant(value->ones & bit ? mask : 0, value->care & bit ? mask : 0);
  result.lost = value->lost;
  result.join = value->join;
  for (unsigned i = 0; i < value->count; i++) {
    const struct term term = value->terms[i];
    const unsigned from = term.is_fill ? term.amount : (position - term.amount) & 63;
    if (term.mask & bit)
      add_term(&result, (struct term){mask, term.source, from, true}, value->join == EXPR_XOR);
  }
  origins_tidy(&result);
  return result;
}

/* Whether `b` has, within `mask`, every term that `a` has there. */
static bool has_terms_of(struct origins b, const struct origins *a, uint64_t mask) {
  for (unsigned i = 0; i < a->count; i++) {
    const struct term *like = find_like(&b, a->terms[i]);
    if (a->terms[i].mask & mask & ~(like ? like->mask : 0))
      return false;
  }
  return true;
}

static bool joins_fit(enum expr_code a, enum expr_code b) {
  return a == b || a == EXPR_CONST || b == EXPR_CONST;
}

struct origins origins_meet(const struct origins *a, const struct origins *b) {
  const uint64_t both = a->care & b->care;
  if (a->lost || b->lost || !joins_fit(a->join, b->join) || ((a->ones ^ b->ones) & both))
    return origins_lost();
  if (both && !(has_terms_of(*a, b, both) && has_terms_of(*b, a, both)))
    return origins_lost();
  struct origins result = *a;
  result.care |= b->care;
  result.ones |= b->ones;
  result.join = a->join == EXPR_CONST ? b->join : a->join;
  add_terms(&result, b, ~both, result.join == EXPR_XOR);
  origins_tidy(&result);
  return result;
}

struct origins origins_logic(enum expr_code code, const struct origins *a,
                             const struct origins *b) {
  uint64_t decided = 0; /* By a constant on one side, whatever the other is. */
  if (code == EXPR_AND)
    decided = origins_zeros(a) | origins_zeros(b);
  if (code == EXPR_IOR)
    decided = a->ones | b->ones;
  const uint64_t open = a->care & b->care & ~decided;
  const struct origins left = origins_moved(a, 0, open);
  const struct origins right = origins_moved(b, 0, open);
  const uint64_t left_covered = origins_covered(&left);
  const uint64_t right_covered = origins_covered(&right);

  struct origins result = origins_constant(0, open | decided);
  result.join = left_covered & right_covered ? code : left.join;
  if (result.join == EXPR_CONST)
    result.join = right.join;
  if (a->lost || b->lost || !joins_fit(left.join, result.join) ||
      !joins_fit(right.join, result.join))
    return origins_lost();
  /* No term stands for an inverted bit. */
  if (code == EXPR_XOR && ((left.ones & right_covered) || (right.ones & left_covered)))
    return origins_lost();

  if (code == EXPR_AND)
    result.ones = left.ones & right.ones;
  else
    result.ones = code == EXPR_IOR ? decided : left.ones ^ right.ones;
  add_terms(&result, &left, open, result.join == EXPR_XOR);
  add_terms(&result, &right, open, result.join == EXPR_XOR);
  origins_tidy(&result);
  return result;
}

void origins_drop(struct origins *value, unsigned index, uint64_t mask, bool identity) {
  mask &= value->terms[index].mask;
  value->terms[index].mask &= ~mask;
  if (identity)
    value->ones |= mask & ~origins_covered(value);
}

struct origins origins_from(const struct origins *value, unsigned sources) {
  struct origins part = *value;
  for (unsigned i = 0; i < part.count; i++)
    if (!(sources >> part.terms[i].source & 1))
      origins_drop(&part, i, UINT64_MAX, false);
  origins_tidy(&part);
  return part;
}

uint64_t origins_covered(const struct origins *value) {
  uint64_t covered = 0;
  for (unsigned i = 0; i < value->count; i++)
    covered |= value->terms[i].mask;
  return covered;
}

uint64_t origins_overlap(const struct origins *value) {
  uint64_t once = 0;
  uint64_t twice = 0;
  for (unsigned i = 0; i < value->count; i++) {
    twice |= once & value->terms[i].mask;
    once |= value->terms[i].mask;
  }
  return twice;
}

bool origins_all_overlap(const struct origins *value) {
  return origins_overlap(value) == origins_covered(value);
}

uint64_t origins_zeros(const struct origins *value) {
  return value->care & ~value->ones & ~origins_covered(value);
}

unsigned origins_sources(const struct origins *value) {
  unsigned sources = 0;
  for (unsigned i = 0; i < value->count; i++)
    sources |= 1U << value->terms[i].source;
  return sources;
}

uint64_t origins_hash(const struct origins *value) {
  uint64_t hash = mix_bits(mix_bits(mix_bits(value->care) + value->ones) + value->join);
  for (unsigned i = 0; i < value->count; i++) {
    const struct term term = value->terms[i];
    hash += mix_bits(mix_bits(term.mask) + term.amount + (term.source * 2U + term.is_fill) * 64UL);
  }
  return hash;
}
