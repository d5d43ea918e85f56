/* Finds the cheapest sequence of instructions that gives a value. Pure, and bounded by a budget. */
#ifndef ISAOPT_PASSES_ROTATE_SEARCH_H
#define ISAOPT_PASSES_ROTATE_SEARCH_H

#include "passes/rotate/form.h"
#include "passes/rotate/origins.h"

/* Costs count instructions plus the slots that they take, so a plain instruction costs 2. */
enum { STEP_COST = 2, SEARCH_BUDGET = 500, MAX_PLANS = 256, MEMO_SIZE = 128 };

struct source {
  uint64_t zeros, ones; /* Known bits. */
  bool dies;            /* Nothing needs its register afterwards. */
  bool in_target;       /* Its register is the one that must receive the result. */
};

enum step_kind {
  STEP_SOURCE,    /* No instruction: source number `amount`, as it stands. */
  STEP_ROTATE,    /* `form` of the input, by `amount` under `mask`, and perhaps into the base. */
  STEP_SIGN,      /* The input extended from its low `amount` bits, and shifted left by `shift`. */
  STEP_IMMEDIATE, /* `code` of the input and `mask`. */
  STEP_LOGIC,     /* `code` of the input and the base. */
};

struct step {
  enum step_kind kind;
  const struct form *form;
  enum expr_code code;
  unsigned amount;
  int shift; /* Arithmetic and to the right, if negative. */
  uint64_t mask;
  uint64_t care; /* The bits of the result that matter. */
};

/* A tree of steps. */
struct plan {
  struct step step;
  const struct plan *input, *base;
  unsigned cost;
};

struct search {
  const struct forms *forms;
  struct source sources[MAX_SOURCES];
  unsigned source_count;
  unsigned word_width;
  bool has_fixed_target; /* A result in any other register costs a copy. */
  /* What the step really costs, or 0 if it cannot be had. */
  unsigned (*quote)(void *context, const struct step *step);
  void *context;

  /* Working state. */
  int budget;
  bool tries_every_amount;
  struct plan plans[MAX_PLANS]; /* The first just read the sources. */
  unsigned plan_count;
  struct {
    uint64_t key;
    unsigned floor; /* No cheaper plan was found for that subgoal. */
  } memo[MEMO_SIZE];
};

/* No plan for `goal` costs less. */
unsigned search_floor(const struct origins *goal);

/* The cheapest plan found that costs less than `limit`, or null. It lives in `search`. Each of a
 * few rounds tries at most about SEARCH_BUDGET subgoals. */
const struct plan *search_plan(struct search *search, const struct origins *goal, unsigned limit);

/* Whether a plan's input is computed before its base. It is if the base might destroy it. */
bool plan_takes_input_first(const struct search *search, const struct plan *plan);

#endif
