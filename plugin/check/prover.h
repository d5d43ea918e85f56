/* Proves things of terms from hypotheses, with no more effort than each proof needs. */
#ifndef ISAOPT_CHECK_PROVER_H
#define ISAOPT_CHECK_PROVER_H

#include "check/term.h"
#include "ir/graph.h"

/* Each step uses what those before it do. */
enum effort {
  EFFORT_LOCAL,  /* No hypothesis. Sums that the old and new code share are left unopened. */
  EFFORT_CLAIMS, /* The claims. */
  EFFORT_PATH,   /* The conditions. */
  EFFORT_SEARCH, /* The SAT solver. */
};

/* The subject of a claim: what the facts say of a register at a block's entry. */
struct site {
  const struct block *block;
  reg_id reg;
};

/* What they say, as it was given: it may be loose, or empty. */
struct claim {
  struct bounds whole, word;
};

struct claim claim_at(const struct graph *graph, struct site site);

struct hypothesis {
  struct term *term;
  struct site site;        /* With no block, the hypothesis is that the term is true. */
  unsigned previous_claim; /* Of the same term, counting from 1. */
  bool leaned_on;
};

struct prover {
  const struct graph *graph;
  struct terms terms;
  struct circuit *circuit;
  STACK(struct hypothesis) hypotheses;
  STACK(struct site) leaned_on; /* The claims that proofs have used, for the caller to prove. */
  enum effort effort, effort_limit;

  /* What has been worked out from the hypotheses at this effort. */
  bool stale, contradictory;
  unsigned stamp, bounds_stamp;
  STACK(struct term *) blasted;
  STACK(struct term *) functions;
  unsigned stated_terms, stated_functions; /* How many of each the solver has been told about. */
};

void prover_init(struct prover *prover, const struct graph *graph, struct arena *arena);
/* Forgets all terms and hypotheses, but not what was leaned on. */
void prover_restart(struct prover *prover, enum effort effort, enum effort effort_limit);

void prover_suppose(struct prover *prover, struct term *condition);
/* Supposes the site's claim of `whole`, which is the register's value there. */
void prover_suppose_claim(struct prover *prover, struct term *whole, struct site site);
/* Drops all but the first `count` hypotheses. */
void prover_retract(struct prover *prover, unsigned count);

bool prove_within(struct prover *prover, struct term *term, struct bounds bounds);

/* Steps of a proof. Wires last until the effort or the hypotheses change. */
const wire *prover_bits(struct prover *prover, struct term *term);
bool prover_rules_out(struct prover *prover, wire failure);
/* False once only the search is left. */
bool prover_raise_effort(struct prover *prover);

#endif
