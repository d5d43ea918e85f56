/* A SAT solver is slow to see that two adders with equal inputs agree. So before a search, what the
 * two terms have in common is peeled off, and the solver is first asked about the rest. */
#include "check/equality.h"

#include "check/blast.h"
#include "check/sum.h"
#include "support/bits.h"

enum { PEELING_STEPS = 512 };

struct goal {
  struct term *a, *b;
  uint64_t mask;
};

struct search {
  struct prover *prover;
  unsigned steps_left;
  struct goal settled[PEELING_STEPS];
  bool held[PEELING_STEPS];
  unsigned settled_count;
};

static bool same_wires(struct prover *prover, struct goal goal) {
  const wire *a = prover_bits(prover, goal.a);
  const wire *b = prover_bits(prover, goal.b);
  for (uint64_t rest = goal.mask; rest; rest &= rest - 1)
    if (a[trailing_zeros(rest)] != b[trailing_zeros(rest)])
      return false;
  return true;
}

/* Joins the summands that have the same wires. */
static void join_summands(struct prover *prover, struct sum *sum) {
  for (unsigned i = sum->count; i--;) {
    struct summand *last = &sum->summands[i];
    for (struct summand *other = sum->summands; other < last && last->factor; other++) {
      if (same_wires(prover, (struct goal){other->term, last->term, sum->mask})) {
        other->factor += last->factor;
        last->factor = 0;
      }
    }
    if (!(last->factor & sum->mask))
      *last = sum->summands[--sum->count];
  }
}

static bool search_equal(struct search *search, struct goal goal);

/* Whether zero_extend(high) - zero_extend(low) is `distance`: the narrow values are that far apart,
 * and do not wrap between them. */
static bool extensions_lie_apart(struct search *search, const struct term *high,
                                 const struct term *low, uint64_t distance) {
  if (!term_is(high, EXPR_ZERO_EXTEND) || !term_is(low, EXPR_ZERO_EXTEND))
    return false;
  struct term *upper = high->key.operand[0], *lower = low->key.operand[0];
  struct terms *terms = &search->prover->terms;
  const unsigned width = upper->key.width;
  struct sum narrow;
  if (lower->key.width != width || !sum_of_difference(&narrow, upper, lower, width) ||
      narrow.count || narrow.constant != distance)
    return false;
  struct term *wraps = term_condition(terms, EXPR_LTU, upper, term_const(terms, width, distance));
  return search_equal(search, (struct goal){wraps, term_const(terms, 1, 0), 1});
}

/* Whether the difference cancels, but perhaps for two like multiples of terms that are equal. */
static bool sums_agree(struct search *search, struct goal goal) {
  struct sum sum;
  if (!sum_of_difference(&sum, goal.a, goal.b, bit_length(goal.mask)))
    return false;
  if (sum_cancels(search->prover, &sum))
    return true;
  join_summands(search->prover, &sum);
  const struct summand *left = sum.summands;
  if (sum.count != 2 || ((left[0].factor + left[1].factor) & sum.mask))
    return false;
  for (unsigned i = 0; i < 2 && sum.constant; i++)
    if ((left[i].factor & sum.mask) == 1)
      return extensions_lie_apart(search, left[i].term, left[!i].term, -sum.constant & sum.mask) ||
             extensions_lie_apart(search, left[!i].term, left[i].term, sum.constant);
  if (sum.constant)
    return false;
  const bool swapped = left[1].term == goal.a;
  const struct goal rest = {left[swapped].term, left[!swapped].term,
                            sum.mask >> trailing_zeros(left[0].factor)};
  return (rest.a != goal.a || rest.b != goal.b) && search_equal(search, rest);
}

/* The bits of an operand that decide the result's bits in `mask`. */
static uint64_t bits_that_count(const struct term_key *key, unsigned index, uint64_t mask) {
  switch (key->code) {
  case EXPR_AND:
  case EXPR_IOR:
  case EXPR_XOR:
  case EXPR_TRUNCATE:
  case EXPR_ZERO_EXTEND:
    return mask;
  case EXPR_PLUS:
  case EXPR_MINUS:
  case EXPR_MULT:
  case EXPR_SIGN_EXTEND:
    return low_mask(bit_length(mask));
  case EXPR_ASHIFT:
    return index == 0 ? low_mask(bit_length(mask)) : UINT64_MAX;
  case EXPR_INSERT:
    return index == 0 ? mask & ~low_mask(key->operand[1]->key.width) : mask;
  case EXPR_IF_THEN_ELSE:
    return index == 0 ? UINT64_MAX : mask;
  default:
    return UINT64_MAX;
  }
}

static bool operands_agree(struct search *search, struct goal goal) {
  const struct term_key *a = &goal.a->key;
  const struct term_key *b = &goal.b->key;
  if (!a->operand_count || !same_operator(a, b))
    return false;
  const bool commutes = a->code == EXPR_AND || a->code == EXPR_IOR || a->code == EXPR_XOR ||
                        a->code == EXPR_PLUS || a->code == EXPR_MULT || a->code == EXPR_EQ;
  const bool swapped =
      commutes && (a->operand[0] == b->operand[1] || a->operand[1] == b->operand[0]);
  for (unsigned i = 0; i < a->operand_count; i++)
    if (!search_equal(search, (struct goal){a->operand[i], b->operand[i ^ swapped],
                                            bits_that_count(a, i, goal.mask) &
                                                low_mask(a->operand[i]->key.width)}))
      return false;
  return true;
}

static bool solver_agrees(struct prover *prover, struct goal goal) {
  return prover_rules_out(prover, blast_differs(prover->circuit, prover_bits(prover, goal.a),
                                                prover_bits(prover, goal.b), goal.mask));
}

/* The terms may differ in width, but both have every bit of the mask. */
static bool search_equal(struct search *search, struct goal goal) {
  if (same_wires(search->prover, goal))
    return true;
  for (unsigned i = 0; i < search->settled_count; i++) {
    const struct goal *known = &search->settled[i];
    if (known->a == goal.a && known->b == goal.b && known->mask == goal.mask)
      return search->held[i];
  }
  if (!search->steps_left)
    return false;
  search->steps_left--;
  const bool held = sums_agree(search, goal) || operands_agree(search, goal) ||
                    solver_agrees(search->prover, goal);
  search->settled[search->settled_count] = goal;
  search->held[search->settled_count++] = held;
  return held;
}

bool plainly_equal(struct prover *prover, struct term *a, struct term *b, uint64_t mask) {
  if (a->key.width != b->key.width)
    return false;
  mask &= low_mask(a->key.width);
  if (a == b || !mask)
    return true;
  a = term_truncate(&prover->terms, a, bit_length(mask));
  b = term_truncate(&prover->terms, b, bit_length(mask));
  return a == b || same_wires(prover, (struct goal){a, b, mask}) || prover->contradictory;
}

bool equal_without_search(struct prover *prover, struct term *a, struct term *b, uint64_t mask) {
  do {
    if (plainly_equal(prover, a, b, mask))
      return true;
  } while (prover_raise_effort(prover));
  return false;
}

bool prove_equal(struct prover *prover, struct term *a, struct term *b, uint64_t mask) {
  if (a->key.width != b->key.width)
    return false;
  if (equal_without_search(prover, a, b, mask))
    return true;
  if (prover->effort_limit != EFFORT_SEARCH)
    return false;
  struct search search = {.prover = prover, .steps_left = PEELING_STEPS};
  return search_equal(&search, (struct goal){a, b, mask & low_mask(a->key.width)});
}
