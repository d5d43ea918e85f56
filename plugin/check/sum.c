#include "check/sum.h"

#include "support/bits.h"

enum { SUM_STEPS = 192, WIRE_SLOTS = 1024, WIRE_LIMIT = WIRE_SLOTS / 2 };

/* The operand that has the term's bits under the mask, or null. */
static struct term *same_low_bits(const struct term *term, uint64_t mask) {
  struct term *const *operand = term->key.operand;
  const enum expr_code code = term->key.code;
  struct term *inner = NULL;
  if (code == EXPR_INSERT)
    inner = operand[1];
  else if (code == EXPR_TRUNCATE || code == EXPR_ZERO_EXTEND || code == EXPR_SIGN_EXTEND ||
           (code == EXPR_AND && term_is(operand[1], EXPR_CONST) &&
            !(mask & ~operand[1]->key.value)))
    inner = operand[0];
  return inner && bit_length(mask) <= inner->key.width ? inner : NULL;
}

/* Keeps the summands in the order of their making. */
static bool add(struct sum *sum, struct term *term, uint64_t factor) {
  if (term_is(term, EXPR_CONST)) {
    sum->constant += factor * term->key.value;
    return true;
  }
  struct summand *place = sum->summands;
  struct summand *const end = place + sum->count;
  while (place < end && place->term->id < term->id)
    place++;
  if (place == end || place->term != term) {
    if (sum->count == SUMMAND_LIMIT)
      return false;
    memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
    *place = (struct summand){term, 0};
    sum->count++;
  }
  place->factor += factor;
  return true;
}

/* Adds its operands to `sum`, or if it is no sum, itself to `rest`. */
static bool open_up(struct sum *sum, struct sum *rest, struct summand summand) {
  struct term *term = summand.term;
  const uint64_t factor = summand.factor;
  struct term *const *operand = term->key.operand;
  struct term *inner = same_low_bits(term, sum->mask);
  const bool by_constant = term->key.operand_count == 2 && term_is(operand[1], EXPR_CONST);
  if (inner)
    return add(sum, inner, factor);
  if (term_is(term, EXPR_PLUS) || term_is(term, EXPR_MINUS))
    return add(sum, operand[0], factor) &&
           add(sum, operand[1], term_is(term, EXPR_PLUS) ? factor : -factor);
  if (by_constant && term_is(term, EXPR_MULT))
    return add(sum, operand[0], factor * operand[1]->key.value);
  if (by_constant && term_is(term, EXPR_ASHIFT))
    return add(sum, operand[0], factor << operand[1]->key.value);
  if (by_constant && term_is(term, EXPR_XOR) && !(sum->mask & ~operand[1]->key.value)) {
    sum->constant -= factor;
    return add(sum, operand[0], -factor);
  }
  return add(rest, term, factor);
}

/* A term is made after its operands. So the newest has its whole factor, and is opened once. */
bool sum_of_difference(struct sum *sum, struct term *a, struct term *b, unsigned width) {
  struct sum pending = {.mask = low_mask(width)};
  sum->mask = pending.mask;
  sum->count = 0;
  add(&pending, a, 1);
  add(&pending, b, UINT64_MAX);
  for (unsigned step = 0; pending.count; step++) {
    const struct summand newest = pending.summands[--pending.count];
    if (step == SUM_STEPS || (newest.factor & pending.mask && !open_up(&pending, sum, newest)))
      return false;
  }
  sum->constant = pending.constant & pending.mask;
  return true;
}

bool constant_distance(struct term *from, struct term *to, int64_t *distance) {
  const unsigned width = from->key.width;
  struct sum sum;
  if (to->key.width != width || !sum_of_difference(&sum, to, from, width))
    return false;
  *distance = sign_extend(sum.constant, width);
  return !sum.count;
}

/* What each gate's output counts for. */
struct weights {
  wire gates[WIRE_SLOTS]; /* WIRE_FALSE in a free slot. */
  uint64_t of[WIRE_SLOTS], constant;
  unsigned count;
};

/* An inverted wire is 1 less the plain one. */
static void weigh(struct weights *weights, wire bit, uint64_t weight) {
  const bool is_inverted = bit & 1;
  const wire gate = bit ^ is_inverted;
  weights->constant += is_inverted ? weight : 0;
  if (gate == WIRE_FALSE)
    return;
  unsigned slot = gate / 2 % WIRE_SLOTS;
  while (weights->gates[slot] != gate && weights->gates[slot] != WIRE_FALSE)
    slot = (slot + 1) % WIRE_SLOTS;
  weights->count += weights->gates[slot] != gate;
  weights->gates[slot] = gate;
  weights->of[slot] += is_inverted ? -weight : weight;
}

bool sum_cancels(struct prover *prover, const struct sum *sum) {
  if (!sum->count)
    return !sum->constant;
  struct weights weights = {.constant = sum->constant};
  for (unsigned i = 0; i < sum->count; i++) {
    if (weights.count > WIRE_LIMIT)
      return false;
    const wire *bits = prover_bits(prover, sum->summands[i].term);
    for (unsigned bit = 0; bit < bit_length(sum->mask); bit++)
      weigh(&weights, bits[bit], sum->summands[i].factor << bit);
  }
  uint64_t left = weights.constant;
  for (unsigned slot = 0; slot < WIRE_SLOTS; slot++)
    left |= weights.of[slot];
  return !(left & sum->mask);
}
