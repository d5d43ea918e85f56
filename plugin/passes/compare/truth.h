/* A truth value: a register that is nonzero, and then always the same, just when a condition of two
 * others holds. And the ways to have that condition in the flags or the carry instead. */
#ifndef ISAOPT_PASSES_COMPARE_TRUTH_H
#define ISAOPT_PASSES_COMPARE_TRUTH_H

#include "passes/compare/state.h"

struct truth {
  struct predicate predicate;
  int when_true; /* 1 or -1. */
  enum expr_code condition;
  const struct expr *left, *right; /* A pseudo, and a pseudo or a constant. */
};

/* Quick. */
bool may_be_truth(const struct insn *root, const struct expr *operand);
/* Of an operand of `root`, whose block the values must describe. */
bool truth_find(struct truth *truth, struct compare_state *pass, const struct insn *root,
                const struct expr *operand);

/* Insns that are put in front of the root, and so replace it. */
struct sequence {
  struct compare_state *pass;
  struct insn *root;
  struct edit edit;
  bool has_values; /* Those of the pass describe the root's block. */
};

static inline struct sequence sequence_begin(struct compare_state *pass, struct insn *root) {
  return (struct sequence){pass, root, edit_begin(pass->editor->graph), true};
}

/* Gives the new pseudo that holds `value`. */
const struct expr *sequence_compute(struct sequence *sequence, const struct expr *value);
/* Sets `side` to `side_value` beside `left - right`, and gives the register of that. A subtraction
 * that the block has already is moved here. */
const struct expr *sequence_subtract(struct sequence *sequence, const struct expr *left,
                                     const struct expr *right, const struct expr *side,
                                     const struct expr *side_value);
/* Sets flags in `mode` by a compare, or by a subtraction if `difference` is given. Gives them. */
const struct expr *sequence_compare(struct sequence *sequence, unsigned mode,
                                    const struct expr *left, const struct expr *right,
                                    const struct expr **difference);
/* Sets flags in `mode` by comparing `left + right` with `left`. Gives them, and the sum. */
const struct expr *sequence_add(struct sequence *sequence, unsigned mode, const struct expr *left,
                                const struct expr *right, const struct expr **sum);
/* Makes `value` the root's result, and keeps the edit in `best` if it gains more. */
void sequence_offer(struct sequence *sequence, const struct expr *value, struct edit *best);

/* EXPR_PLUS or EXPR_MINUS of all three, in RTL's order. */
const struct expr *with_carry(struct arena *arena, enum expr_code code, const struct expr *left,
                              const struct expr *right, const struct expr *carry);

/* Whether flags in that mode can be set, and read for those conditions. */
static inline bool mode_answers(const struct graph *graph, unsigned mode, unsigned conditions) {
  return graph->flag_modes[mode].readable_as >> mode & 1 &&
         !(conditions & ~graph->flag_modes[mode].conditions);
}

#endif
