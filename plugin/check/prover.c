#include "check/prover.h"

#include <string.h>

#include "analysis/facts.h"
#include "check/blast.h"
#include "support/bits.h"

/* How far down a term the consequences of a condition are followed. */
enum { ASSUMPTION_DEPTH = 6 };

struct claim claim_at(const struct graph *graph, struct site site) {
  struct claim claim = {bounds_any(64), bounds_any(WORD_BITS)};
  if (graph->registers[site.reg].kind == REGISTER_FLAGS)
    return claim;
  const struct register_fact fact = fact_at_entry(site.block, site.reg);
  claim.word.zeros = fact.zeros & low_mask(WORD_BITS);
  claim.word.ones = fact.ones & low_mask(WORD_BITS);
  claim.word.min = fact.word_min;
  claim.word.max = fact.word_max;
  if (graph->word_width > WORD_BITS) {
    claim.whole.zeros = fact.zeros;
    claim.whole.ones = fact.ones;
    claim.whole.min = fact.min;
    claim.whole.max = fact.max;
  }
  return claim;
}

void prover_init(struct prover *prover, const struct graph *graph, struct arena *arena) {
  prover->graph = graph;
  prover->terms.arena = arena;
  prover->circuit = circuit_create(arena);
}

void prover_restart(struct prover *prover, enum effort effort, enum effort effort_limit) {
  terms_clear(&prover->terms);
  prover->hypotheses.count = 0;
  prover->effort = effort;
  prover->effort_limit = effort_limit;
  prover->stale = true;
}

void prover_suppose(struct prover *prover, struct term *condition) {
  STACK_PUSH(prover->terms.arena, prover->hypotheses) = (struct hypothesis){.term = condition};
  prover->stale |= prover->effort >= EFFORT_PATH;
}

void prover_suppose_claim(struct prover *prover, struct term *whole, struct site site) {
  whole->low_word = term_truncate(&prover->terms, whole, WORD_BITS);
  for (unsigned i = 0; i < 2; i++) {
    struct term *term = i ? whole->low_word : whole;
    STACK_PUSH(prover->terms.arena, prover->hypotheses) =
        (struct hypothesis){term, site, term->last_claim, false};
    term->last_claim = prover->hypotheses.count;
    prover->stale |= prover->effort >= EFFORT_CLAIMS && term->bounds_stamp;
  }
}

void prover_retract(struct prover *prover, unsigned count) {
  while (prover->hypotheses.count > count) {
    const struct hypothesis *last = &prover->hypotheses.items[--prover->hypotheses.count];
    if (last->site.block)
      last->term->last_claim = last->previous_claim;
    prover->stale |= prover->effort >= (last->site.block ? EFFORT_CLAIMS : EFFORT_PATH);
  }
}

static struct bounds with_claims(struct prover *prover, const struct term *term,
                                 struct bounds bounds) {
  for (unsigned i = term->last_claim; i; i = prover->hypotheses.items[i - 1].previous_claim) {
    struct hypothesis *hypothesis = &prover->hypotheses.items[i - 1];
    const struct claim claim = claim_at(prover->graph, hypothesis->site);
    const struct bounds claimed = term->key.width == WORD_BITS ? claim.word : claim.whole;
    if (bounds_within(bounds, claimed))
      continue;
    bounds = bounds_meet(bounds, claimed);
    if (!hypothesis->leaned_on)
      STACK_PUSH(prover->terms.arena, prover->leaned_on) = hypothesis->site;
    hypothesis->leaned_on = true;
  }
  return bounds;
}

static struct bounds bounds_of(struct prover *prover, struct term *term);

static void bounds_of_operands(struct prover *prover, const struct term *term,
                               struct bounds *operands) {
  for (unsigned i = 0; i < term->key.operand_count; i++)
    operands[i] = bounds_of(prover, term->key.operand[i]);
}

static struct bounds derived_bounds(struct prover *prover, const struct term *term) {
  const struct term_key *key = &term->key;
  if (key->code == EXPR_CONST)
    return bounds_exactly(key->width, key->value);
  if (key->code == EXPR_REG || key->code == EXPR_OTHER || key->code == EXPR_COMPARE)
    return bounds_any(key->width);
  struct bounds operands[EXPR_MAX_OPERANDS];
  bounds_of_operands(prover, term, operands);
  return bounds_of_operator(key->code, key->width, operands);
}

/* Never empty: hypotheses that cannot all hold are noted instead, and prove everything. */
static struct bounds bounds_of(struct prover *prover, struct term *term) {
  if (term->bounds_stamp == prover->bounds_stamp)
    return term->bounds;
  struct bounds bounds = derived_bounds(prover, term);
  if (prover->effort >= EFFORT_CLAIMS)
    bounds = with_claims(prover, term, bounds);
  if (term->assumed_stamp == prover->stamp)
    bounds = bounds_meet(bounds, term->assumed);
  prover->contradictory |= bounds.empty;
  term->bounds = bounds.empty ? bounds_any(term->key.width) : bounds;
  term->bounds_stamp = prover->bounds_stamp;
  return term->bounds;
}

static void assume(struct prover *prover, struct term *term, struct bounds bounds, unsigned depth) {
  if (term->assumed_stamp == prover->stamp)
    bounds = bounds_meet(bounds, term->assumed);
  term->assumed = bounds;
  term->assumed_stamp = prover->stamp;
  prover->contradictory |= bounds.empty;
  if (bounds.empty || depth == ASSUMPTION_DEPTH || term_is_uninterpreted(term))
    return;
  struct bounds operands[EXPR_MAX_OPERANDS];
  bounds_of_operands(prover, term, operands);
  for (unsigned i = 0; i < term->key.operand_count; i++) {
    const struct bounds narrowed = bounds_of_operand(term->key.code, bounds, operands, i);
    if (!bounds_within(operands[i], narrowed))
      assume(prover, term->key.operand[i], narrowed, depth + 1);
  }
}

/* Starts afresh if the hypotheses or the effort have changed. */
static void prepare(struct prover *prover) {
  if (!prover->stale)
    return;
  prover->stale = prover->contradictory = false;
  prover->stamp++;
  prover->bounds_stamp++;
  prover->blasted.count = prover->functions.count = 0;
  prover->stated_terms = prover->stated_functions = 0;
  circuit_clear(prover->circuit);
  for (unsigned i = 0; i < prover->hypotheses.count && prover->effort >= EFFORT_PATH; i++)
    if (!prover->hypotheses.items[i].site.block) {
      assume(prover, prover->hypotheses.items[i].term, bounds_exactly(1, 1), 0);
      prover->bounds_stamp++;
    }
}

static bool is_hypothesised(const struct prover *prover, const struct term *term) {
  return term->assumed_stamp == prover->stamp ||
         (term->last_claim && prover->effort >= EFFORT_CLAIMS);
}

/* Gives an uninterpreted term the bits that it shares with an earlier one, and counts them. */
static unsigned share_congruent_bits(struct prover *prover, struct term *term) {
  unsigned best = 0;
  for (unsigned i = 0; i < prover->functions.count; i++) {
    const struct term *other = prover->functions.items[i];
    const unsigned count = congruent_bits(term, other);
    if (count > best) {
      memcpy(term->bits, other->bits, count * sizeof(wire));
      best = count;
    }
  }
  STACK_PUSH(prover->terms.arena, prover->functions) = term;
  return best;
}

/* Writes what the bounds say into the bits, of which `given` have wires so far. Where the bounds
 * are news to the gates, the wire that is replaced is required to agree. */
static void apply_bounds(struct prover *prover, struct term *term, unsigned given) {
  const struct bounds bounds = bounds_of(prover, term);
  const unsigned signed_width = bounds_signed_width(bounds);
  /* Narrower reads of the term get the same wires as reads of its low word. */
  const struct bounds word = term->low_word && prover->effort >= EFFORT_CLAIMS
                                 ? bounds_of(prover, term->low_word)
                                 : bounds_any(WORD_BITS);
  const unsigned signed_word_width = bounds_signed_width(word);
  const bool is_news = prover->effort >= EFFORT_PATH &&
                       (is_hypothesised(prover, term) || term_is_uninterpreted(term));
  const uint64_t affected = bounds.zeros | bounds.ones | word.zeros | word.ones |
                            ~low_mask(signed_width) | ~low_mask(given) |
                            (low_mask(WORD_BITS) & ~low_mask(signed_word_width));
  if (term_is(term, EXPR_CONST) && bounds_is_constant(bounds))
    return;
  for (uint64_t rest = affected & low_mask(term->key.width); rest; rest &= rest - 1) {
    const unsigned i = trailing_zeros(rest);
    wire bit;
    if ((bounds.zeros | bounds.ones) >> i & 1)
      bit = bounds.ones >> i & 1;
    else if (i >= signed_width)
      bit = term->bits[signed_width - 1];
    else if ((word.zeros | word.ones) >> i & 1)
      bit = word.ones >> i & 1;
    else if (i >= signed_word_width && i < WORD_BITS)
      bit = term->bits[signed_word_width - 1];
    else
      bit = wire_input(prover->circuit);
    if (is_news && i < given)
      circuit_require(prover->circuit, wire_not(wire_xor(prover->circuit, bit, term->bits[i])));
    term->bits[i] = bit;
  }
}

static const wire *bits_of(struct prover *prover, struct term *term) {
  if (term->bits_stamp == prover->stamp)
    return term->bits;
  const bool unopened = prover->effort == EFFORT_LOCAL && term->shared &&
                        (term_is(term, EXPR_PLUS) || term_is(term, EXPR_MINUS));
  unsigned given = 0;
  if (!unopened && !term_is(term, EXPR_REG)) {
    for (unsigned i = 0; i < term->key.operand_count; i++)
      bits_of(prover, term->key.operand[i]);
    if (term_is_uninterpreted(term)) {
      given = share_congruent_bits(prover, term);
    } else {
      blast_operator(prover->circuit, term);
      given = term->key.width;
    }
  }
  apply_bounds(prover, term, given);
  term->bits_stamp = prover->stamp;
  STACK_PUSH(prover->terms.arena, prover->blasted) = term;
  return term->bits;
}

const wire *prover_bits(struct prover *prover, struct term *term) {
  prepare(prover);
  return bits_of(prover, term);
}

/* Tells the solver what the wires alone do not: conditions, ranges and congruence. */
static void state_hypotheses(struct prover *prover) {
  for (unsigned i = 0; i < prover->hypotheses.count; i++)
    if (!prover->hypotheses.items[i].site.block)
      bits_of(prover, prover->hypotheses.items[i].term);
  while (prover->stated_terms < prover->blasted.count) {
    struct term *term = prover->blasted.items[prover->stated_terms++];
    if (term->low_word)
      bits_of(prover, term->low_word);
    if (is_hypothesised(prover, term) || term_is_uninterpreted(term))
      circuit_require(prover->circuit, blast_within(prover->circuit, term->bits, term->bounds));
  }
  for (; prover->stated_functions < prover->functions.count; prover->stated_functions++)
    for (unsigned i = 0; i < prover->stated_functions; i++)
      require_congruence(prover->circuit, prover->functions.items[prover->stated_functions],
                         prover->functions.items[i]);
}

bool prover_rules_out(struct prover *prover, wire failure) {
  state_hypotheses(prover);
  return prover->contradictory || circuit_rules_out(prover->circuit, failure);
}

bool prover_raise_effort(struct prover *prover) {
  if (prover->effort >= EFFORT_PATH)
    return false;
  prover->effort++;
  prover->stale = true;
  return true;
}

bool prove_within(struct prover *prover, struct term *term, struct bounds bounds) {
  if (bounds_within(bounds_any(bounds.width), bounds))
    return true;
  do {
    prepare(prover);
    if (bounds_within(bounds_of(prover, term), bounds) || prover->contradictory)
      return true;
  } while (prover_raise_effort(prover));
  return prover->effort_limit == EFFORT_SEARCH &&
         prover_rules_out(prover,
                          wire_not(blast_within(prover->circuit, bits_of(prover, term), bounds)));
}
