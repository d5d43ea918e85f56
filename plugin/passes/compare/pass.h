/* What the compare pass's rewrites share. Each tries the pass's `test`, and says whether it
 * committed an edit. */
#ifndef ISAOPT_PASSES_COMPARE_PASS_H
#define ISAOPT_PASSES_COMPARE_PASS_H

#include "edit/editor.h"
#include "passes/compare/test.h"

enum { FLAG_MODE_LIMIT = 64, ROUTE_LIMIT = 12 };

struct compare_state {
  struct editor *editor;
  struct arena *arena;
  struct values values;
  struct test test;
  struct test earlier; /* Of an insn that sets flags already, and may serve `test` too. */
  /* The blocks between the one that `values` describes and the test's, which is among them. */
  struct block *route[ROUTE_LIMIT];
  unsigned route_length;
  reg_id spare_flags[FLAG_MODE_LIMIT]; /* An unused pseudo for each mode, or 0. */
};

/* These three expect the test to have been asked in front of its setter. */
bool decide_test(struct compare_state *pass);
bool restate_test(struct compare_state *pass);
bool widen_test(struct compare_state *pass);
/* So does this, and it leaves the values of another block. */
bool reuse_flags(struct compare_state *pass);

bool fuse_test(struct compare_state *pass);
bool branch_on_count(struct compare_state *pass);

/* These start from an insn that is not a test. */
bool use_carry(struct compare_state *pass, struct insn *insn);
bool defer_compare(struct compare_state *pass, struct insn *insn);

#endif
