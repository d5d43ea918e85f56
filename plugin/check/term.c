#include "check/term.h"

#include <string.h>

#include "support/bits.h"

enum { COUNT_BITS = 8 };

void terms_clear(struct terms *terms) {
  for (unsigned i = 0; i < terms->all.count; i++)
    terms->buckets[terms->all.items[i]->bucket] = NULL;
  terms->all.count = 0;
  terms->old_count = 0;
}

static inline unsigned bucket_of(const struct term_key *key) {
  const uint64_t hash = key->value * 0x10001 + (key->code << 12 | key->tag << 8 | key->width) +
                        (uintptr_t)key->operand[0] * 0x1003 + (uintptr_t)key->operand[1];
  return (unsigned)(hash * UINT64_C(0x9E3779B97F4A7C15) >> (64 - TERM_BUCKET_BITS));
}

static bool same_key(const struct term_key *a, const struct term_key *b) {
  return a->code == b->code && a->tag == b->tag && a->width == b->width && a->value == b->value &&
         a->operand[0] == b->operand[0] && a->operand[1] == b->operand[1] &&
         a->operand[2] == b->operand[2];
}

static inline struct term *find(const struct terms *terms, const struct term_key *key) {
  struct term *term = terms->buckets[bucket_of(key)];
  while (term && !same_key(&term->key, key))
    term = term->next;
  return term;
}

struct term *term_intern(struct terms *terms, const struct term_key *key) {
  struct term *known = find(terms, key);
  if (known) {
    known->shared |= known->id < terms->old_count;
    return known->alias ? known->alias : known;
  }
  const unsigned bucket = bucket_of(key);
  if (terms->all.count == terms->all.room)
    ARENA_APPEND(terms->arena, terms->all.items, terms->all.room) =
        ARENA_NEW(terms->arena, struct term, 1);
  struct term *term = terms->all.items[terms->all.count];
  memset(term, 0, offsetof(struct term, assumed));
  term->key = *key;
  term->id = terms->all.count++;
  term->bucket = bucket;
  term->next = terms->buckets[bucket];
  terms->buckets[bucket] = term;
  return term;
}

struct term *term_const(struct terms *terms, unsigned width, uint64_t value) {
  return term_intern(
      terms,
      &(struct term_key){.code = EXPR_CONST, .width = width, .value = value & low_mask(width)});
}

struct term *term_unknown(struct terms *terms, unsigned width, enum term_tag tag, uint64_t name) {
  return term_intern(
      terms, &(struct term_key){.code = EXPR_REG, .tag = tag, .width = width, .value = name});
}

static struct term *unary(struct terms *terms, enum expr_code code, unsigned width,
                          struct term *operand) {
  return term_intern(terms, &(struct term_key){code, TAG_NONE, width, 1, 0, {operand}});
}

static struct term *binary(struct terms *terms, enum expr_code code, unsigned width, struct term *a,
                           struct term *b) {
  return term_intern(terms, &(struct term_key){code, TAG_NONE, width, 2, 0, {a, b}});
}

static struct term *choice(struct terms *terms, struct term *condition, struct term *if_true,
                           struct term *if_false) {
  return term_intern(
      terms,
      &(struct term_key){
          EXPR_IF_THEN_ELSE, TAG_NONE, if_true->key.width, 3, 0, {condition, if_true, if_false}});
}

struct term *term_truncate(struct terms *terms, struct term *term, unsigned width) {
  const struct term_key *key = &term->key;
  if (key->width == width)
    return term;
  if (key->code == EXPR_CONST)
    return term_const(terms, width, key->value);
  if (key->code == EXPR_TRUNCATE)
    return term_truncate(terms, key->operand[0], width);
  if (key->code == EXPR_ZERO_EXTEND || key->code == EXPR_SIGN_EXTEND)
    return term_resize(terms, key->code, key->operand[0], width);
  if (key->code == EXPR_INSERT && key->operand[1]->key.width >= width)
    return term_truncate(terms, key->operand[1], width);
  /* By way of the low word, which has claims of its own. */
  if (width < WORD_BITS && key->width > WORD_BITS)
    term = unary(terms, EXPR_TRUNCATE, WORD_BITS, term);
  return unary(terms, EXPR_TRUNCATE, width, term);
}

struct term *term_resize(struct terms *terms, enum expr_code code, struct term *term,
                         unsigned width) {
  const struct term_key *key = &term->key;
  if (width <= key->width)
    return term_truncate(terms, term, width);
  if (key->code == EXPR_CONST)
    return term_const(terms, width,
                      code == EXPR_SIGN_EXTEND ? (uint64_t)sign_extend(key->value, key->width)
                                               : key->value);
  if (key->code == code || key->code == EXPR_ZERO_EXTEND)
    return unary(terms, key->code, width, key->operand[0]);
  return unary(terms, code, width, term);
}

struct term *term_insert(struct terms *terms, struct term *wide, struct term *low) {
  if (low->key.width == wide->key.width)
    return low;
  if (term_is(wide, EXPR_CONST) && term_is(low, EXPR_CONST))
    return term_const(terms, wide->key.width,
                      (wide->key.value & ~low_mask(low->key.width)) | low->key.value);
  return binary(terms, EXPR_INSERT, wide->key.width, wide, low);
}

static struct term *shift_by(struct terms *terms, enum expr_code code, struct term *term,
                             unsigned count) {
  const uint64_t value = term->key.value;
  const unsigned width = term->key.width;
  if (term_is(term, EXPR_CONST) && code != EXPR_ASHIFTRT && count < width)
    return term_const(terms, width,
                      code == EXPR_ROTATE   ? rotate_left(value, count, width)
                      : code == EXPR_ASHIFT ? value << count
                                            : value >> count);
  return count ? binary(terms, code, term->key.width, term, term_const(terms, COUNT_BITS, count))
               : term;
}

static struct term *with_constant(struct terms *terms, enum expr_code code, struct term *term,
                                  uint64_t value) {
  const struct term_key *key = &term->key;
  value &= low_mask(key->width);
  /* A factor must come to one term, in whatever steps it is built. */
  if (key->code == EXPR_CONST && code != EXPR_MULT)
    return term_const(terms, key->width,
                      code == EXPR_PLUS  ? key->value + value
                      : code == EXPR_AND ? key->value & value
                      : code == EXPR_IOR ? key->value | value
                                         : key->value ^ value);
  if (code == EXPR_MULT && value == 1)
    return term;
  if (code == EXPR_MULT && value && !(value & 1)) {
    /* An even factor drops the top bits of the other. */
    const unsigned count = trailing_zeros(value);
    const int64_t odd = sign_extend(value, key->width) >> count;
    return shift_by(terms, EXPR_ASHIFT,
                    population(value) == 1 ? term : with_constant(terms, code, term, (uint64_t)odd),
                    count);
  }
  if (code != EXPR_PLUS && code != EXPR_XOR)
    return binary(terms, code, key->width, term, term_const(terms, key->width, value));
  if (key->code == code && term_is(key->operand[1], EXPR_CONST)) {
    const uint64_t inner = key->operand[1]->key.value;
    return with_constant(terms, code, key->operand[0],
                         code == EXPR_PLUS ? inner + value : inner ^ value);
  }
  return value ? binary(terms, code, key->width, term, term_const(terms, key->width, value)) : term;
}

static struct term_key ordered_key(enum expr_code code, struct term *a, struct term *b) {
  return (struct term_key){code, TAG_NONE, a->key.width,
                           2,    0,        {a->id < b->id ? a : b, a->id < b->id ? b : a}};
}

/* For (p ^ q) ^ r, an earlier (p ^ r) ^ q; or null. A search cannot see through a long run of xors
 * that these two are equal. */
static struct term *regrouped_xor(const struct terms *terms, const struct term *pair,
                                  struct term *third) {
  for (unsigned i = 0; i < 2 && term_is(pair, EXPR_XOR); i++) {
    struct term_key key = ordered_key(EXPR_XOR, pair->key.operand[i], third);
    struct term *inner = find(terms, &key);
    if (!inner)
      continue;
    key = ordered_key(EXPR_XOR, inner, pair->key.operand[!i]);
    struct term *outer = find(terms, &key);
    if (outer)
      return outer;
  }
  return NULL;
}

static struct term *commutative(struct terms *terms, enum expr_code code, struct term *a,
                                struct term *b) {
  if (term_is(b, EXPR_CONST))
    return with_constant(terms, code, a, b->key.value);
  if (term_is(a, EXPR_CONST))
    return with_constant(terms, code, b, a->key.value);
  const struct term_key key = ordered_key(code, a, b);
  const struct term *same = NULL;
  if (code == EXPR_XOR && !find(terms, &key)) {
    same = regrouped_xor(terms, a, b);
    same = same ? same : regrouped_xor(terms, b, a);
  }
  return term_intern(terms, same ? &same->key : &key);
}

struct term *term_blend(struct terms *terms, uint64_t mask, struct term *chosen,
                        struct term *rest) {
  mask &= low_mask(rest->key.width);
  if (!mask)
    return rest;
  if (mask == low_mask(bit_length(mask)))
    return term_insert(terms, rest, term_truncate(terms, chosen, bit_length(mask)));
  chosen = term_resize(terms, EXPR_ZERO_EXTEND, chosen, rest->key.width);
  struct term *kept = with_constant(terms, EXPR_AND, chosen, mask);
  return commutative(terms, EXPR_IOR, kept, with_constant(terms, EXPR_AND, rest, ~mask));
}

struct term *term_not(struct terms *terms, struct term *term) {
  return with_constant(terms, EXPR_XOR, term, UINT64_MAX);
}

struct term *term_truth(struct terms *terms, struct term *term) {
  if (term->key.width == 1)
    return term;
  if (term_is(term, EXPR_ZERO_EXTEND))
    return term_truth(terms, term->key.operand[0]);
  return term_condition(terms, EXPR_NE, term, term_const(terms, term->key.width, 0));
}

/* Undoes an addition or a subtraction whose result is compared with a constant. */
static struct term *equality(struct terms *terms, struct term *a, struct term *b) {
  if (term_is(a, EXPR_CONST) && !term_is(b, EXPR_CONST))
    return equality(terms, b, a);
  struct term *const *parts = a->key.operand;
  if (term_is(b, EXPR_CONST) && term_is(a, EXPR_PLUS) && term_is(parts[1], EXPR_CONST))
    return equality(terms, parts[0],
                    term_const(terms, a->key.width, b->key.value - parts[1]->key.value));
  if (term_is(b, EXPR_CONST) && term_is(a, EXPR_MINUS) && !b->key.value)
    return equality(terms, parts[0], parts[1]);
  return binary(terms, EXPR_EQ, 1, a->id < b->id ? a : b, a->id < b->id ? b : a);
}

struct term *term_condition(struct terms *terms, enum expr_code code, struct term *a,
                            struct term *b) {
  static const struct {
    enum expr_code base;
    bool swapped, negated;
  } forms[] = {
      [EXPR_EQ] = {EXPR_EQ, false, false},   [EXPR_NE] = {EXPR_EQ, false, true},
      [EXPR_LT] = {EXPR_LT, false, false},   [EXPR_GE] = {EXPR_LT, false, true},
      [EXPR_GT] = {EXPR_LT, true, false},    [EXPR_LE] = {EXPR_LT, true, true},
      [EXPR_LTU] = {EXPR_LTU, false, false}, [EXPR_GEU] = {EXPR_LTU, false, true},
      [EXPR_GTU] = {EXPR_LTU, true, false},  [EXPR_LEU] = {EXPR_LTU, true, true},
  };
  const enum expr_code base = forms[code].base;
  const bool swapped = forms[code].swapped;
  struct term *result = base == EXPR_EQ ? equality(terms, a, b)
                                        : binary(terms, base, 1, swapped ? b : a, swapped ? a : b);
  return forms[code].negated ? term_not(terms, result) : result;
}

/* A count that is out of range acts as some other count, which depends on it alone. */
static struct term *shift(struct terms *terms, enum expr_code code, struct term *term,
                          struct term *count) {
  const unsigned width = term->key.width;
  if (term_is(count, EXPR_CONST) && (count->key.value < width || code == EXPR_ROTATE))
    return shift_by(terms, code, term, (unsigned)(count->key.value % width));
  count = term_resize(terms, EXPR_ZERO_EXTEND, count, 64);
  if (code == EXPR_ROTATE) {
    count = population(width) == 1
                ? with_constant(terms, EXPR_AND, count, width - 1)
                : binary(terms, EXPR_UMOD, 64, count, term_const(terms, 64, width));
    return binary(terms, code, width, term, term_truncate(terms, count, COUNT_BITS));
  }
  struct term *fits = term_condition(terms, EXPR_LTU, count, term_const(terms, 64, width));
  struct term *wild = term_intern(
      terms,
      &(struct term_key){EXPR_OTHER, TAG_WILD_COUNT, COUNT_BITS, 1, code << 8 | width, {count}});
  return binary(terms, code, width, term,
                choice(terms, fits, term_truncate(terms, count, COUNT_BITS), wild));
}

static struct term *subtract(struct terms *terms, struct term *a, struct term *b) {
  return term_is(b, EXPR_CONST) ? with_constant(terms, EXPR_PLUS, a, -b->key.value)
                                : binary(terms, EXPR_MINUS, a->key.width, a, b);
}

struct term *term_field(struct terms *terms, struct term *from, unsigned position, unsigned size) {
  return term_resize(terms, EXPR_ZERO_EXTEND, shift_by(terms, EXPR_LSHIFTRT, from, position), size);
}

static struct term *extract(struct terms *terms, const struct expr *expr, struct term *from) {
  return term_resize(terms, expr->code == EXPR_SIGN_EXTRACT ? EXPR_SIGN_EXTEND : EXPR_ZERO_EXTEND,
                     term_field(terms, from, expr->position, expr->size), expr->width);
}

struct term *term_with_field(struct terms *terms, struct term *into, unsigned position,
                             struct term *field) {
  struct term *wide = term_resize(terms, EXPR_ZERO_EXTEND, field, into->key.width);
  return term_blend(terms, low_mask(field->key.width) << position,
                    shift_by(terms, EXPR_ASHIFT, wide, position), into);
}

static struct term *as_it_stands(struct terms *terms, const struct expr *expr,
                                 struct term *const *operands) {
  struct term_key key = {expr->code, TAG_NONE, expr->width, expr->operand_count, 0, {NULL}};
  if (expr->code == EXPR_OTHER || expr->code == EXPR_CONST)
    key.value = expr->value;
  if (expr->code == EXPR_COMPARE)
    key.value = expr->flag_mode;
  for (unsigned i = 0; i < expr->operand_count; i++)
    key.operand[i] = operands[i];
  return term_intern(terms, &key);
}

static struct term *unless_equal(struct terms *terms, struct term *a, uint64_t special,
                                 uint64_t result, struct term *otherwise) {
  return choice(terms, term_condition(terms, EXPR_EQ, a, term_const(terms, a->key.width, special)),
                term_const(terms, otherwise->key.width, result), otherwise);
}

/* Counts have no gates, so their extremes are spelt out. A bit at the far end changes no count of
 * zeros but that of 0. */
static struct term *count_bits(struct terms *terms, const struct expr *expr, struct term *a) {
  const unsigned width = a->key.width;
  if (expr->code == EXPR_POPCOUNT)
    return unless_equal(terms, a, UINT64_MAX, width, unary(terms, expr->code, expr->width, a));
  struct term *nonzero =
      with_constant(terms, EXPR_IOR, a, expr->code == EXPR_CLZ ? 1 : single_bit(width - 1));
  return unless_equal(terms, a, 0, width, unary(terms, expr->code, expr->width, nonzero));
}

struct term *term_of_operator(struct terms *terms, const struct expr *expr,
                              struct term *const *operands) {
  struct term *a = operands[0];
  struct term *b = operands[1];
  if (expr_is_condition(expr->code))
    return term_resize(terms, EXPR_ZERO_EXTEND, term_condition(terms, expr->code, a, b),
                       expr->width);
  if (expr->code == EXPR_POPCOUNT ||
      ((expr->code == EXPR_CLZ || expr->code == EXPR_CTZ) && expr->size == a->key.width))
    return count_bits(terms, expr, a);
  if (expr_is_word_of_pair(expr) && term_is(a, EXPR_OTHER) && a->key.value == OTHER_PAIR)
    return a->key.operand[expr->value == OTHER_HIGH_WORD];
  switch (expr->code) {
  case EXPR_NEG:
    return subtract(terms, term_const(terms, expr->width, 0), a);
  case EXPR_NOT:
    return term_not(terms, a);
  case EXPR_ABS:
    b = term_const(terms, a->key.width, 0);
    struct term *negative = term_condition(terms, EXPR_LT, a, b);
    return choice(terms, negative, subtract(terms, b, a), a);
  case EXPR_ZERO_EXTEND:
  case EXPR_SIGN_EXTEND:
  case EXPR_TRUNCATE:
    return term_resize(terms, expr->code, a, expr->width);
  case EXPR_MINUS:
    return subtract(terms, a, b);
  case EXPR_PLUS:
  case EXPR_MULT:
  case EXPR_AND:
  case EXPR_IOR:
  case EXPR_XOR:
    return commutative(terms, expr->code, a, b);
  case EXPR_ASHIFT:
  case EXPR_LSHIFTRT:
  case EXPR_ASHIFTRT:
  case EXPR_ROTATE:
    return shift(terms, expr->code, a, b);
  case EXPR_ZERO_EXTRACT:
  case EXPR_SIGN_EXTRACT:
    return extract(terms, expr, a);
  case EXPR_INSERT:
    return term_with_field(terms, a, expr->position, term_field(terms, b, 0, expr->size));
  case EXPR_IF_THEN_ELSE:
    return choice(terms, term_truth(terms, a), b, operands[2]);
  default:
    return as_it_stands(terms, expr, operands);
  }
}
