/* Makes a test's readers take their predicates from another source of flags. */
#ifndef ISAOPT_PASSES_COMPARE_SOURCE_H
#define ISAOPT_PASSES_COMPARE_SOURCE_H

#include "passes/compare/state.h"

/* For each reader of the test, and of an earlier one that is to be served too, the conditions of a
 * new comparison that have the reader's predicate. */
struct matches {
  const struct test *tests[2];
  unsigned test_count;
  unsigned conditions[2][READER_LIMIT];
};

/* False unless comparing these two values serves every reader. `earlier` may be null. */
bool matches_find(struct matches *matches, struct compare_state *pass, const struct test *earlier,
                  struct value *left, struct value *right);

/* An insn that is to set flags by comparing `left` with `right`. */
struct source {
  struct insn *insn; /* Of the graph, and replaced. It may be the test's own setter. */
  const struct expr *left, *right;
  const struct effect *effects; /* What else it does. A compare among them is dropped. */
  unsigned effect_count;
  struct insn *preparation; /* A proposed insn to go in front of it, or null. */
  bool widens;              /* It compares registers where the test compared bytes in memory. */
};

/* Commits `base` together with the change, if the machine has the insns and it gains. */
bool source_use(struct compare_state *pass, const struct edit *base, const struct source *source,
                const struct matches *matches, const char *rewrite);

/* Makes one insn of the test's compare and its only branch, by the first condition that can. */
bool source_use_in_branch(struct compare_state *pass, const struct edit *base,
                          const struct source *source, unsigned conditions, const char *rewrite);

/* Replaces the test's compare by one of `left` with `right`, as one insn with its branch if the
 * machine has that. */
bool source_use_in_place(struct compare_state *pass, const struct edit *base,
                         const struct source *source, const struct matches *matches,
                         const char *rewrite);

/* Likewise, if comparing `left`, the value of the source's left operand, serves every reader. */
bool source_try_in_place(struct compare_state *pass, const struct source *source,
                         struct value *left, const char *rewrite);

/* The insn of `reader` with another condition, on these operands; or null. */
struct insn *select_reader(struct editor *editor, const struct reader *reader,
                           enum expr_code condition, const struct expr *left,
                           const struct expr *right);

#endif
