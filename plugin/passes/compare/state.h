/* What the peepholes share that remove compares, and the insns that only prepare them.
 *
 * 1. A compare changes only if every reader of its flags is known and understood.
 * 2. Floating-point compares are opaque, and their flags give no predicate.
 * 3. Whether two conditions agree is decided in predicate.c alone, within one block.
 * 4. What an instruction does to the flags must be known to the description. */
#ifndef ISAOPT_PASSES_COMPARE_STATE_H
#define ISAOPT_PASSES_COMPARE_STATE_H

#include "passes/compare/test.h"
#include "passes/peephole.h"

#define ANY_TEST (OPERATOR(COMPARE) | ANY_CONDITION)

enum { FLAG_MODE_LIMIT = 64, ROUTE_LIMIT = 12 };

struct compare_state {
  struct editor *editor;
  struct arena *arena;
  const struct insn *insn; /* These two say what the rest describes. */
  unsigned edit_count;
  bool has_test, is_encoded;
  struct values values;
  struct test test;
  /* The blocks between the one that `values` describes and the test's, which is among them. */
  struct block *route[ROUTE_LIMIT];
  unsigned route_length;
  reg_id spare_flags[FLAG_MODE_LIMIT]; /* An unused pseudo for each mode, or 0. */
};

struct compare_state *compare_state(struct editor *editor);
/* With the test that `insn` begins, or null if there is none. */
struct compare_state *state_of_test(struct editor *editor, struct insn *insn);
/* Likewise, for a test that stands alone, with its predicates encoded in front of `insn`. */
struct compare_state *state_of_predicates(struct editor *editor, struct insn *insn);
/* Begins the values of `block`, which ends those predicates. */
struct values *state_renumber(struct compare_state *pass, const struct block *block);

#endif
