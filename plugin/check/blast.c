#include "check/blast.h"

#include <string.h>

#include "support/bits.h"

bool term_is_uninterpreted(const struct term *term) {
  const enum expr_code code = term->key.code;
  return code == EXPR_OTHER || code == EXPR_COMPARE || (code >= EXPR_CLZ && code <= EXPR_PARITY) ||
         (code >= EXPR_MULT && code <= EXPR_UMOD);
}

static void constant(wire *out, unsigned width, uint64_t value) {
  for (unsigned i = 0; i < width; i++)
    out[i] = value >> i & 1;
}

static inline wire majority(struct circuit *circuit, wire a, wire b, wire c) {
  if (a <= WIRE_TRUE || b <= WIRE_TRUE) {
    const wire fixed = a < b ? a : b;
    const wire other = a < b ? b : a;
    return fixed ? wire_or(circuit, other, c) : wire_and(circuit, other, c);
  }
  const wire both = wire_and(circuit, a, b);
  return wire_or(circuit, both, wire_and(circuit, wire_or(circuit, a, b), c));
}

/* Subtraction adds the inverse, and 1. */
static void add(struct circuit *circuit, wire *out, const wire *a, const wire *b, unsigned width,
                bool subtract) {
  wire carry = subtract;
  for (unsigned i = 0; i < width; i++) {
    out[i] = wire_xor(circuit, wire_xor(circuit, a[i], b[i] ^ subtract), carry);
    carry = majority(circuit, a[i], b[i] ^ subtract, carry);
  }
}

static wire less(struct circuit *circuit, const wire *a, const wire *b, unsigned width,
                 bool is_signed) {
  /* Bits that only repeat the one below them in both operands decide nothing. */
  while (width > 1 && a[width - 1] == a[width - 2] && b[width - 1] == b[width - 2])
    width--;
  wire result = WIRE_FALSE;
  for (unsigned i = 0; i < width; i++) {
    const wire flip = is_signed && i == width - 1;
    if (a[i] != b[i])
      result = majority(circuit, wire_not(a[i]) ^ flip, b[i] ^ flip, result);
  }
  return result;
}

wire blast_differs(struct circuit *circuit, const wire *a, const wire *b, uint64_t mask) {
  wire result = WIRE_FALSE;
  wire previous = WIRE_FALSE;
  for (; mask; mask &= mask - 1) {
    const unsigned i = trailing_zeros(mask);
    const wire here = wire_xor(circuit, a[i], b[i]);
    if (here != previous)
      result = wire_or(circuit, result, here);
    previous = here;
  }
  return result;
}

static wire outside(struct circuit *circuit, const wire *bits, unsigned width, uint64_t first,
                    uint64_t last, bool is_signed) {
  wire limit[64] = {0};
  constant(limit, width, first);
  const wire below = less(circuit, bits, limit, width, is_signed);
  constant(limit, width, last);
  return wire_or(circuit, below, less(circuit, limit, bits, width, is_signed));
}

wire blast_within(struct circuit *circuit, const wire *bits, struct bounds bounds) {
  if (bounds.empty || (bounds.zeros & bounds.ones))
    return WIRE_FALSE;
  wire ones[64];
  constant(ones, 64, bounds.ones);
  wire wrong = blast_differs(circuit, bits, ones, bounds.zeros | bounds.ones);
  wrong =
      wire_or(circuit, wrong, outside(circuit, bits, bounds.width, bounds.low, bounds.high, false));
  wrong = wire_or(
      circuit, wrong,
      outside(circuit, bits, bounds.width, (uint64_t)bounds.min, (uint64_t)bounds.max, true));
  return wire_not(wrong);
}

static inline wire shifted_bit(enum expr_code code, const wire *in, unsigned width,
                               unsigned position, unsigned count) {
  if (code == EXPR_ROTATE)
    return in[(position + width - count % width) % width];
  if (code == EXPR_ASHIFT)
    return position >= count ? in[position - count] : WIRE_FALSE;
  if (position + count < width)
    return in[position + count];
  return code == EXPR_ASHIFTRT ? in[width - 1] : WIRE_FALSE;
}

static void shift(struct circuit *circuit, struct term *term) {
  const struct term_key *key = &term->key;
  const struct term *count = key->operand[1];
  wire in[64];
  memcpy(term->bits, key->operand[0]->bits, sizeof in);
  if (term_is(count, EXPR_CONST)) {
    for (unsigned i = 0; i < key->width; i++)
      term->bits[i] =
          shifted_bit(key->code, key->operand[0]->bits, key->width, i, (unsigned)count->key.value);
    return;
  }
  for (unsigned stage = 0; stage < count->key.width; stage++) {
    if (count->bits[stage] == WIRE_FALSE)
      continue;
    memcpy(in, term->bits, sizeof in);
    for (unsigned i = 0; i < key->width; i++)
      term->bits[i] = wire_choice(circuit, count->bits[stage],
                                  shifted_bit(key->code, in, key->width, i, 1U << stage), in[i]);
  }
}

/* One bit of an operator whose bits do not depend on each other. */
static wire plain_bit(struct circuit *circuit, const struct term_key *key, unsigned i) {
  const struct term *a = key->operand[0];
  const struct term *b = key->operand[1];
  switch (key->code) {
  case EXPR_AND:
    return wire_and(circuit, a->bits[i], b->bits[i]);
  case EXPR_IOR:
    return wire_or(circuit, a->bits[i], b->bits[i]);
  case EXPR_XOR:
    return wire_xor(circuit, a->bits[i], b->bits[i]);
  case EXPR_IF_THEN_ELSE:
    return wire_choice(circuit, a->bits[0], b->bits[i], key->operand[2]->bits[i]);
  default: /* EXPR_BSWAP */
    return a->bits[key->width - 8 - i / 8 * 8 + i % 8];
  }
}

void blast_operator(struct circuit *circuit, struct term *term) {
  const struct term_key *key = &term->key;
  const struct term *a = key->operand[0];
  const struct term *b = key->operand[1];
  switch (key->code) {
  case EXPR_CONST:
    constant(term->bits, key->width, key->value);
    break;
  case EXPR_PLUS:
  case EXPR_MINUS:
    add(circuit, term->bits, a->bits, b->bits, key->width, key->code == EXPR_MINUS);
    break;
  case EXPR_ASHIFT:
  case EXPR_LSHIFTRT:
  case EXPR_ASHIFTRT:
  case EXPR_ROTATE:
    shift(circuit, term);
    break;
  case EXPR_TRUNCATE:
  case EXPR_ZERO_EXTEND:
  case EXPR_SIGN_EXTEND:
    memcpy(term->bits, a->bits, sizeof a->bits);
    for (unsigned i = a->key.width; i < key->width; i++)
      term->bits[i] = key->code == EXPR_SIGN_EXTEND ? a->bits[a->key.width - 1] : WIRE_FALSE;
    break;
  case EXPR_INSERT:
    memcpy(term->bits, a->bits, sizeof a->bits);
    memcpy(term->bits, b->bits, b->key.width * sizeof(wire));
    break;
  case EXPR_EQ:
    term->bits[0] = wire_not(blast_differs(circuit, a->bits, b->bits, low_mask(a->key.width)));
    break;
  case EXPR_LT:
  case EXPR_LTU:
    term->bits[0] = less(circuit, a->bits, b->bits, a->key.width, key->code == EXPR_LT);
    break;
  default:
    for (unsigned i = 0; i < key->width; i++)
      term->bits[i] = plain_bit(circuit, key, i);
  }
}

bool same_operator(const struct term_key *a, const struct term_key *b) {
  if (a->code != b->code || a->tag != b->tag || a->value != b->value || a->width != b->width ||
      a->operand_count != b->operand_count)
    return false;
  for (unsigned i = 0; i < a->operand_count; i++)
    if (a->operand[i]->key.width != b->operand[i]->key.width)
      return false;
  return true;
}

static unsigned common_wires(const struct term *a, const struct term *b) {
  unsigned count = 0;
  while (count < a->key.width && count < b->key.width && a->bits[count] == b->bits[count])
    count++;
  return count;
}

/* The low bits of a product depend on as many bits of its factors, whatever its width. */
static unsigned congruent_product_bits(const struct term *a, const struct term *b) {
  unsigned best = 0;
  for (unsigned order = 0; order < 2; order++) {
    const unsigned first = common_wires(a->key.operand[0], b->key.operand[order]);
    const unsigned second = common_wires(a->key.operand[1], b->key.operand[!order]);
    const unsigned both = first < second ? first : second;
    best = both > best ? both : best;
  }
  return best;
}

unsigned congruent_bits(const struct term *a, const struct term *b) {
  if (term_is(a, EXPR_MULT) && term_is(b, EXPR_MULT))
    return congruent_product_bits(a, b);
  if (!same_operator(&a->key, &b->key))
    return 0;
  for (unsigned i = 0; i < a->key.operand_count; i++)
    if (common_wires(a->key.operand[i], b->key.operand[i]) < a->key.operand[i]->key.width)
      return 0;
  return a->key.width;
}

/* `excuse`, or else that these two differ under the mask. */
static wire or_differs(struct circuit *circuit, wire excuse, const struct term *a,
                       const struct term *b, uint64_t mask) {
  return wire_or(circuit, excuse, blast_differs(circuit, a->bits, b->bits, mask));
}

static void require_equal_unless(struct circuit *circuit, wire excuse, const struct term *a,
                                 const struct term *b, uint64_t mask) {
  circuit_require(
      circuit, wire_or(circuit, excuse, wire_not(blast_differs(circuit, a->bits, b->bits, mask))));
}

void require_congruence(struct circuit *circuit, const struct term *a, const struct term *b) {
  struct term *const *left = a->key.operand;
  struct term *const *right = b->key.operand;
  if (term_is(a, EXPR_MULT) && term_is(b, EXPR_MULT)) {
    for (unsigned order = 0; order < 2; order++) {
      wire excuse = WIRE_FALSE;
      for (unsigned i = 0; i < a->key.width && i < b->key.width && excuse != WIRE_TRUE; i++) {
        excuse = or_differs(circuit, excuse, left[0], right[order], single_bit(i));
        excuse = or_differs(circuit, excuse, left[1], right[!order], single_bit(i));
        require_equal_unless(circuit, excuse, a, b, single_bit(i));
      }
    }
  } else if (same_operator(&a->key, &b->key)) {
    wire excuse = WIRE_FALSE;
    for (unsigned i = 0; i < a->key.operand_count; i++)
      excuse = or_differs(circuit, excuse, left[i], right[i], low_mask(left[i]->key.width));
    require_equal_unless(circuit, excuse, a, b, low_mask(a->key.width));
  }
}
