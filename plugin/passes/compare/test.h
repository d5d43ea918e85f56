/* A test: one compare, and every insn that reads its outcome, in any block. */
#ifndef ISAOPT_PASSES_COMPARE_TEST_H
#define ISAOPT_PASSES_COMPARE_TEST_H

#include "analysis/uses.h"
#include "passes/compare/predicate.h"

enum { READER_LIMIT = 6, TEST_BLOCK_LIMIT = 24 };

struct reader {
  struct insn *insn;
  const struct expr *condition; /* The one that it contains. */
  struct predicate predicate;   /* Set by test_encode. */
};

struct test {
  struct insn *setter;
  const struct expr *left, *right;
  reg_id flags; /* NO_REGISTER for a compare-and-branch, which is its own reader. */
  unsigned reader_count, block_count;
  struct reader readers[READER_LIMIT];
  struct block *blocks[TEST_BLOCK_LIMIT]; /* Those that the flags are live into. */
  uint32_t shape;                         /* Of its operands' values. Set by test_encode. */
};

/* The effect of `insn` that sets flags by a compare, or null. */
const struct effect *compare_effect(const struct insn *insn);
/* The branch, if `insn` does nothing else but clobber. */
const struct effect *sole_branch(const struct insn *insn);

/* The one condition through which `insn` reads the compare's flags, if they give it; or null. */
const struct expr *condition_read(const struct graph *graph, const struct insn *insn,
                                  const struct effect *compare);

/* False unless `insn` compares, all its readers are understood, and they see no other flags. */
bool test_find(struct test *test, const struct graph *graph, struct insn *insn);

/* Encodes each reader's predicate, with the operands read in front of `position`. */
void test_encode(struct test *test, struct values *values, const struct insn *position);

/* Whether the setter does nothing that matters but compare. */
bool test_stands_alone(const struct test *test);

static inline bool test_reads_memory(const struct test *test) {
  return expr_contains(test->left, EXPR_MEM) || expr_contains(test->right, EXPR_MEM);
}

/* Whether an insn writes `reg` on the way from `start`, in the setter's block, to a reader. */
bool test_sees_write(const struct test *test, const struct insn *start, reg_id reg);

/* The branch that is the only reader and ends the setter's block, or null. */
struct insn *test_sole_branch(const struct test *test);

/* The reader's effects with `replacement` for its condition. */
void reader_effects(struct arena *arena, const struct reader *reader,
                    const struct expr *replacement, struct effect effects[INSN_MAX_EFFECTS]);

#endif
