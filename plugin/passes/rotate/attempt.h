/* What the parts of the search share. It works backwards: each move picks the last step, and asks
 * for the values that this step needs. */
#ifndef ISAOPT_PASSES_ROTATE_ATTEMPT_H
#define ISAOPT_PASSES_ROTATE_ATTEMPT_H

#include "passes/rotate/search.h"

enum use {
  USE_READ,
  USE_OVERWRITE, /* It is the base of a rotate, which changes it in place. */
  USE_RESULT,    /* It must be in the target. */
};

/* What will become of a value. The sets hold a bit for each source. */
struct consumer {
  enum use use;
  unsigned read_beside; /* By the step that takes the value. */
  unsigned read_later;
};

struct attempt {
  struct search *search;
  const struct origins *goal;
  struct consumer consumer;
  unsigned floor; /* No plan costs less. */
  unsigned limit; /* A plan must cost less. Falls as plans are found. */
  const struct plan *best;
};

const struct plan *solve(struct search *search, const struct origins *goal,
                         struct consumer consumer, unsigned limit);

/* Whether a better plan of at least this cost is worth looking for. */
static inline bool attempt_allows(const struct attempt *attempt, unsigned cost) {
  return cost < attempt->limit && attempt->floor < attempt->limit && attempt->search->budget > 0;
}

/* Keeps `step` over these two plans if it can be had and is the best so far. */
void attempt_offer(struct attempt *attempt, struct step step, const struct plan *input,
                   const struct plan *base);
/* The consumer of the input of a last step that overwrites nothing. */
struct consumer attempt_reading(const struct attempt *attempt);

/* As plan_takes_input_first, from the sources that the two read. */
bool takes_input_first(const struct search *search, unsigned input_sources, unsigned base_sources);

/* Terms that one instruction might move together are in one group. Gives a bit for each term. */
unsigned group_of(const struct origins *goal, unsigned term);
unsigned group_count(const struct origins *goal);

/* What a rotate does to a source, for a goal: the bits at which it gives known zeros and ones, and
 * one of the goal's terms. */
struct match {
  uint64_t zeros, ones, terms;
};

struct match match_rotate(const struct search *search, const struct origins *goal, unsigned source,
                          unsigned width, unsigned amount);
/* The bits at which that is all that the goal asks. */
uint64_t match_agreement(struct match match, const struct origins *goal);
static inline bool form_covers_goal(const struct form *form, const struct origins *goal) {
  return !(goal->care & ~form->defined);
}

/* What the input of a rotate must be, if the bits in `mask` are to be the goal's. */
struct origins before_rotate(const struct origins *goal, const struct form *form, unsigned amount,
                             uint64_t mask);
/* The amounts worth trying for a rotate that must deliver the bits in `needed`. */
uint64_t amounts_to_try(const struct attempt *attempt, const struct origins *part,
                        const struct form *form, uint64_t needed);

/* Moves whose last step has one input. */
void try_rotate_of_source(struct attempt *attempt);
void try_rotate(struct attempt *attempt);
void try_sign(struct attempt *attempt);
void try_immediate(struct attempt *attempt);

/* Moves whose last step joins two values. */
void try_merge_of_source(struct attempt *attempt);
void try_insert(struct attempt *attempt);
void try_logic(struct attempt *attempt);

#endif
