/* Makes a test's readers take their answers from other flags. */
#ifndef ISAOPT_PASSES_COMPARE_ANSWER_H
#define ISAOPT_PASSES_COMPARE_ANSWER_H

#include "passes/compare/pass.h"

/* For each reader of the test, and of the earlier one if that is to be served too, the conditions
 * of a new comparison that ask what it asks. */
struct answers {
  unsigned test_count;
  unsigned conditions[2][READER_LIMIT];
};

/* False unless comparing these two values answers every reader. */
bool answers_find(struct answers *answers, struct compare_state *pass, bool with_earlier,
                  struct value *left, struct value *right);

/* An insn that is to set flags by comparing `left` with `right`. */
struct source {
  struct insn *insn; /* Of the graph, and replaced. It may be the test's own setter. */
  const struct expr *left, *right;
  const struct effect *effects; /* What else it does. A compare among them is dropped. */
  unsigned effect_count;
  struct insn *preparation; /* A proposed insn to go in front of it, or null. */
};

/* Commits `base` together with the change, if the machine has the insns and it gains. */
bool answer_from(struct compare_state *pass, const struct edit *base, const struct source *source,
                 const struct answers *answers, const char *rewrite);

/* Makes one insn of the test's compare and its only branch, by the first condition that can. */
bool answer_by_branch(struct compare_state *pass, const struct edit *base,
                      const struct source *source, unsigned conditions, const char *rewrite);

/* Replaces the test's compare by one of `left` with `right`, as one insn with its branch if the
 * machine has that. */
bool answer_in_place(struct compare_state *pass, const struct edit *base,
                     const struct source *source, const struct answers *answers,
                     const char *rewrite);

/* The insn of `reader` with another condition, on these operands; or null. */
struct insn *select_reader(struct editor *editor, const struct reader *reader,
                           enum expr_code condition, const struct expr *left,
                           const struct expr *right);

#endif
