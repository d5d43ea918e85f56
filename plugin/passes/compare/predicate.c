#include "passes/compare/predicate.h"

#include "support/bits.h"

static const enum expr_code basic_conditions[BASIC_CONDITION_COUNT] = {EXPR_EQ, EXPR_LT, EXPR_LE,
                                                                       EXPR_LTU, EXPR_LEU};

enum agreement { UNRELATED, SAME, OPPOSITE };

static unsigned width_of(const struct encoding *encoding) { return encoding->left->expr.width; }

static bool in_range(const struct encoding *range, uint64_t bits) {
  const uint64_t all = low_mask(width_of(range));
  return ((bits - range->from) & all) < ((range->to - range->from) & all);
}

/* Where an end of a range lies among its value's possible numbers, from the least; or 0. */
static inline uint64_t edge_at(const struct fact *fact, uint64_t end) {
  const uint64_t place = (end - (uint64_t)fact->min) & low_mask(fact->width);
  return place <= (uint64_t)fact->max - (uint64_t)fact->min ? place : 0;
}

/* Membership changes only at those edges. */
static enum agreement ranges_agree(const struct encoding *a, const struct encoding *b) {
  const struct fact *fact = &a->left->fact;
  const uint64_t edges[] = {edge_at(fact, a->from), edge_at(fact, a->to), edge_at(fact, b->from),
                            edge_at(fact, b->to)};
  if ((edges[0] != edges[2] || edges[1] != edges[3]) &&
      (edges[0] != edges[3] || edges[1] != edges[2]))
    return UNRELATED;
  return in_range(a, (uint64_t)fact->min) == in_range(b, (uint64_t)fact->min) ? SAME : OPPOSITE;
}

static enum agreement conditions_agree(enum expr_code a, enum expr_code b) {
  return a == b ? SAME : a == condition_reversed(b) ? OPPOSITE : UNRELATED;
}

static inline enum agreement encodings_agree(const struct encoding *a, const struct encoding *b) {
  if ((a->left != b->left && a->left != b->right) || a->kind != b->kind)
    return UNRELATED;
  if (a->kind == ENCODING_ORDER && a->left == b->right && a->right == b->left)
    return conditions_agree(a->condition, condition_swapped(b->condition));
  if (a->left != b->left || a->right != b->right || (a->mask ^ b->mask) & ~a->left->fact.zeros)
    return UNRELATED;
  return a->kind == ENCODING_RANGE ? ranges_agree(a, b)
                                   : conditions_agree(a->condition, b->condition);
}

struct encoder {
  struct predicate *predicate;
  struct values *values;
};

static void settle(struct encoder encoder, bool truth) {
  encoder.predicate->verdict = truth ? VERDICT_TRUE : VERDICT_FALSE;
}

static void add(struct encoder encoder, struct encoding encoding) {
  struct predicate *predicate = encoder.predicate;
  for (unsigned i = 0; i < predicate->count; i++)
    if (encodings_agree(&predicate->encodings[i], &encoding) == SAME)
      return;
  if (predicate->count < ENCODING_LIMIT && !encoder.values->exhausted)
    predicate->encodings[predicate->count++] = encoding;
}

static struct encoding range_of(struct value *value, uint64_t from, uint64_t to) {
  const uint64_t all = low_mask(value->expr.width);
  return (struct encoding){
      .kind = ENCODING_RANGE, .left = value, .from = from & all, .to = to & all};
}

/* Empty or full, if the constant is at the end of the condition's order. */
static inline struct encoding range_for(enum expr_code condition, struct value *value,
                                        uint64_t bound) {
  const uint64_t least = condition >= EXPR_LTU ? 0 : single_bit(value->expr.width - 1U);
  switch (condition) {
  case EXPR_EQ:
    return range_of(value, bound, bound + 1);
  case EXPR_NE:
    return range_of(value, bound + 1, bound);
  case EXPR_LT:
  case EXPR_LTU:
    return range_of(value, least, bound);
  case EXPR_LE:
  case EXPR_LEU:
    return range_of(value, least, bound + 1);
  case EXPR_GT:
  case EXPR_GTU:
    return range_of(value, bound + 1, least);
  default:
    return range_of(value, bound, least);
  }
}

static void add_condition(struct encoder encoder, enum expr_code condition, struct value *left,
                          struct value *right) {
  if (fact_always(condition, left->fact, right->fact))
    settle(encoder, true);
  else if (fact_always(condition_reversed(condition), left->fact, right->fact))
    settle(encoder, false);
  else if (fact_is_constant(right->fact))
    add(encoder, range_for(condition, left, right->fact.ones));
  else if (fact_is_constant(left->fact))
    add(encoder, range_for(condition_swapped(condition), right, left->fact.ones));
  else
    add(encoder, (struct encoding){ENCODING_ORDER, condition, left, right, 0, 0, 0});
}

static void add_mask(struct encoder encoder, enum expr_code condition, struct value *value,
                     uint64_t mask) {
  if (mask & value->fact.ones || !(mask & ~value->fact.zeros))
    settle(encoder, (condition == EXPR_NE) == !!(mask & value->fact.ones));
  else
    add(encoder, (struct encoding){ENCODING_MASK, condition, value, NULL, 0, 0, mask});
}

/* Whether the range means `value condition bound` or its opposite; `*found` says which. */
static inline bool amounts_to(const struct encoding *range, enum expr_code condition,
                              uint64_t bound, enum expr_code *found) {
  const struct encoding probe = range_for(condition, range->left, bound);
  const enum agreement agreement = ranges_agree(range, &probe);
  *found = agreement == SAME ? condition : condition_reversed(condition);
  return agreement != UNRELATED;
}

static void narrow_range(struct encoder encoder, const struct encoding *range, unsigned width,
                         bool is_signed) {
  /* An end that no narrow value reaches moves to where the narrow values wrap. */
  const int64_t least = is_signed ? -(int64_t)single_bit(width - 1) : 0;
  uint64_t ends[] = {range->from, range->to};
  for (unsigned i = 0; i < 2; i++)
    if ((uint64_t)sign_extend(ends[i], width_of(range)) - (uint64_t)least > low_mask(width))
      ends[i] = (uint64_t)least;
  if ((ends[0] ^ ends[1]) & low_mask(width))
    add(encoder,
        range_of(value_resized(encoder.values, range->left, width, false), ends[0], ends[1]));
}

static void recode_difference(struct encoder encoder, const struct encoding *range) {
  const enum expr_code code = range->left->expr.code;
  struct value *first = value_operand(range->left, 0);
  struct value *second = value_operand(range->left, 1);
  enum expr_code condition = EXPR_EQ;
  if (amounts_to(range, EXPR_EQ, 0, &condition) ||
      (code == EXPR_MINUS && fact_cannot_overflow(code, first->fact, second->fact, true) &&
       (amounts_to(range, EXPR_LT, 0, &condition) || amounts_to(range, EXPR_LE, 0, &condition))))
    add_condition(encoder, condition, first, second);
}

/* Through an xor or a rotate by a constant, which keep equality and nothing else. */
static void recode_permuted(struct encoder encoder, const struct encoding *range,
                            uint64_t constant) {
  const unsigned width = width_of(range);
  const bool is_equal = !((range->to - range->from - 1) & low_mask(width));
  if (!is_equal && (range->from - range->to - 1) & low_mask(width))
    return;
  const uint64_t bits = is_equal ? range->from : range->to;
  const uint64_t before = range->left->expr.code == EXPR_XOR
                              ? bits ^ constant
                              : rotate_left(bits, width - (unsigned)(constant % width), width);
  add(encoder, range_for(is_equal ? EXPR_EQ : EXPR_NE, value_operand(range->left, 0), before));
}

/* Of a magnitude, which is at most the sign bit, only zero is told from the rest. */
static void recode_magnitude(struct encoder encoder, const struct encoding *range) {
  const uint64_t beyond = single_bit(width_of(range) - 1) + 1;
  if ((range->from == 1 && range->to == beyond) || (range->from == beyond && range->to == 1))
    add(encoder, range_for(range->from == 1 ? EXPR_NE : EXPR_EQ, value_operand(range->left, 0), 0));
}

static void recode_choice(struct encoder encoder, const struct encoding *range) {
  const struct value *if_true = value_operand(range->left, 1);
  const struct value *if_false = value_operand(range->left, 2);
  if (value_is_constant(if_true) && value_is_constant(if_false) &&
      in_range(range, if_true->expr.value) != in_range(range, if_false->expr.value))
    add(encoder, range_for(in_range(range, if_true->expr.value) ? EXPR_NE : EXPR_EQ,
                           value_operand(range->left, 0), 0));
}

static void recode_operation(struct encoder encoder, const struct encoding *range) {
  const struct expr *expr = &range->left->expr;
  struct value *first = expr->operand_count ? value_operand(range->left, 0) : NULL;
  struct value *second = expr->operand_count == 2 ? value_operand(range->left, 1) : NULL;
  const bool by_constant = second && value_is_constant(second);
  const uint64_t constant = by_constant ? second->expr.value : 0;
  if (second && expr_is_condition(expr->code))
    add_condition(encoder, in_range(range, 1) ? expr->code : condition_reversed(expr->code), first,
                  second);
  else if (expr->code == EXPR_ABS)
    recode_magnitude(encoder, range);
  else if (expr->code == EXPR_IF_THEN_ELSE)
    recode_choice(encoder, range);
  else if (expr->code == EXPR_PLUS && by_constant)
    add(encoder, range_of(first, range->from - constant, range->to - constant));
  else if (first && (expr->code == EXPR_NEG || expr->code == EXPR_NOT))
    add(encoder, range_of(first, (expr->code == EXPR_NEG) - range->to,
                          (expr->code == EXPR_NEG) - range->from));
  else if ((expr->code == EXPR_XOR || expr->code == EXPR_ROTATE) && by_constant)
    recode_permuted(encoder, range, constant);
  else if (second && (expr->code == EXPR_MINUS || expr->code == EXPR_XOR))
    recode_difference(encoder, range);
}

/* A value lies below a power of two if no higher bit is set. A short bound is better left as it is.
 */
static void recode_bound(struct encoder encoder, const struct encoding *range) {
  const uint64_t bound = range->from | range->to;
  if (!(range->from && range->to) && bound > UINT16_MAX && population(bound) == 1)
    add_mask(encoder, range->from ? EXPR_NE : EXPR_EQ, range->left,
             -bound & low_mask(width_of(range)));
}

static void recode_range(struct encoder encoder, const struct encoding *range) {
  const struct fact *fact = &range->left->fact;
  if (!edge_at(fact, range->from) && !edge_at(fact, range->to)) {
    settle(encoder, in_range(range, (uint64_t)fact->min));
    return;
  }
  recode_operation(encoder, range);
  for (unsigned width = 8; width < width_of(range); width *= 2)
    for (unsigned is_signed = 0; is_signed < 2; is_signed++)
      if (fact_is_extended(*fact, width, is_signed))
        narrow_range(encoder, range, width, is_signed);
  enum expr_code condition = EXPR_EQ;
  if (amounts_to(range, EXPR_EQ, 0, &condition))
    add_mask(encoder, condition, range->left, low_mask(width_of(range)));
  else if (amounts_to(range, EXPR_LT, 0, &condition))
    add_mask(encoder, condition == EXPR_LT ? EXPR_NE : EXPR_EQ, range->left,
             single_bit(width_of(range) - 1));
  else
    recode_bound(encoder, range);
}

/* Whether each bit of the result is zero or a bit of the first operand. */
static bool only_moves_bits(const struct value *value) {
  const struct expr *expr = &value->expr;
  if (expr->code == EXPR_AND || expr->code == EXPR_ROTATE)
    return value_is_constant(value_operand(value, 1));
  if (expr->code >= EXPR_ASHIFT && expr->code <= EXPR_ASHIFTRT)
    return value_is_constant(value_operand(value, 1)) && expr->operand[1]->value < expr->width;
  return (expr->code >= EXPR_ZERO_EXTEND && expr->code <= EXPR_TRUNCATE) ||
         expr->code == EXPR_ZERO_EXTRACT || expr->code == EXPR_SIGN_EXTRACT ||
         expr->code == EXPR_BSWAP;
}

static void recode_mask(struct encoder encoder, const struct encoding *test) {
  struct value *value = test->left;
  if (only_moves_bits(value)) {
    add_mask(encoder, test->condition, value_operand(value, 0),
             demand_of_operand(&value->expr, 0, test->mask));
    return;
  }
  if ((test->mask | value->fact.zeros) == low_mask(width_of(test)))
    add(encoder, range_for(test->condition, value, 0));
  else if (test->mask == single_bit(width_of(test) - 1))
    add(encoder, range_for(test->condition == EXPR_NE ? EXPR_LT : EXPR_GE, value, 0));
  for (unsigned width = 8; width < width_of(test) && value->expr.operand_count; width *= 2) {
    if (test->mask <= low_mask(width)) {
      add_mask(encoder, test->condition, value_resized(encoder.values, value, width, false),
               test->mask);
      return;
    }
  }
}

static enum expr_code with_sign(enum expr_code condition, bool is_signed) {
  if (condition <= EXPR_NE || is_signed == (condition < EXPR_LTU))
    return condition;
  return is_signed ? condition - (EXPR_LTU - EXPR_LT) : condition + (EXPR_LTU - EXPR_LT);
}

static void recode_order(struct encoder encoder, const struct encoding *order) {
  const struct fact both = fact_join(order->left->fact, order->right->fact);
  if (both.min >= 0)
    add_condition(encoder, with_sign(order->condition, order->condition >= EXPR_LTU), order->left,
                  order->right);
  for (unsigned width = 8; width < both.width; width *= 2) {
    const bool keeps_sign = fact_is_extended(both, width, true);
    if (keeps_sign || fact_is_extended(both, width, false))
      add_condition(encoder, keeps_sign ? order->condition : with_sign(order->condition, false),
                    value_resized(encoder.values, order->left, width, false),
                    value_resized(encoder.values, order->right, width, false));
  }
}

void predicate_encode(struct predicate *predicate, struct values *values, enum expr_code condition,
                      struct value *left, struct value *right) {
  const struct encoder encoder = {predicate, values};
  predicate->verdict = VERDICT_OPEN;
  predicate->count = 0;
  if (!values->exhausted)
    add_condition(encoder, condition, left, right);
  for (unsigned i = 0; i < predicate->count && !predicate->verdict && !values->exhausted; i++) {
    const struct encoding *encoding = &predicate->encodings[i];
    if (encoding->kind == ENCODING_RANGE)
      recode_range(encoder, encoding);
    else if (encoding->kind == ENCODING_MASK)
      recode_mask(encoder, encoding);
    else
      recode_order(encoder, encoding);
  }
  if (values->exhausted) {
    predicate->verdict = VERDICT_OPEN;
    predicate->count = 0;
  }
}

/* Looks through changes of width and added constants, and takes those from `*bound`. */
static const struct value *base_of(const struct value *value, uint64_t *bound) {
  for (;; value = value_operand(value, 0))
    if (value->expr.code == EXPR_PLUS && value_is_constant(value_operand(value, 1)))
      *bound -= value->expr.operand[1]->value;
    else if (value->expr.code < EXPR_ZERO_EXTEND || value->expr.code > EXPR_TRUNCATE)
      return value;
}

/* Only the bits below a byte's sign are the same at every width and in both orders. */
bool predicate_is_near(const struct predicate *predicate, const struct value *left,
                       const struct value *right) {
  uint64_t bound = right->fact.ones;
  const struct value *base = fact_is_constant(right->fact) ? base_of(left, &bound) : NULL;
  bool is_far = !predicate->count;
  for (unsigned i = 0; base && i < predicate->count; i++) {
    const struct encoding *range = &predicate->encodings[i];
    uint64_t origin = -bound;
    if (range->kind != ENCODING_RANGE || base_of(range->left, &origin) != base)
      continue;
    const uint64_t ends[] = {range->from, range->to};
    for (unsigned end = 0; end < 2; end++)
      if (edge_at(&range->left->fact, ends[end]) && ((ends[end] + origin) & INT8_MAX) <= 1)
        return true;
    is_far = true;
  }
  return !is_far;
}

void comparison_make(struct comparison *comparison, struct values *values, struct value *left,
                     struct value *right, unsigned wanted) {
  for (unsigned i = 0; i < BASIC_CONDITION_COUNT; i++) {
    comparison->predicates[i].count = 0;
    if (basic_conditions[i] == EXPR_LEU && !fact_unsigned_max(right->fact))
      comparison->predicates[i] = comparison->predicates[0]; /* It is equality with zero. */
    else if (wanted & condition_bit(basic_conditions[i]))
      predicate_encode(&comparison->predicates[i], values, basic_conditions[i], left, right);
  }
}

static enum agreement predicates_agree(const struct predicate *a, const struct predicate *b) {
  enum agreement agreement = UNRELATED;
  for (unsigned i = 0; i < a->count && !agreement; i++)
    for (unsigned j = 0; j < b->count && !agreement; j++)
      agreement = encodings_agree(&a->encodings[i], &b->encodings[j]);
  return agreement;
}

unsigned comparison_matches(const struct comparison *comparison,
                            const struct predicate *predicate) {
  unsigned matches = 0;
  for (unsigned i = 0; i < BASIC_CONDITION_COUNT; i++) {
    const enum agreement agreement = predicates_agree(&comparison->predicates[i], predicate);
    if (agreement != UNRELATED)
      matches |= condition_bit(agreement == SAME ? basic_conditions[i]
                                                 : condition_reversed(basic_conditions[i]));
  }
  return matches;
}

bool encoding_bound(const struct encoding *range, uint64_t *bound) {
  const uint64_t bounds[] = {range->from, range->to};
  enum expr_code found = EXPR_EQ;
  for (unsigned c = 0; c < BASIC_CONDITION_COUNT; c++) {
    for (unsigned i = 0; i < 2; i++) {
      *bound = bounds[i];
      if (amounts_to(range, basic_conditions[c], *bound, &found))
        return true;
    }
  }
  return false;
}
