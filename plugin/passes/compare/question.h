/* What a condition asks of the values of a block, in every wording that the facts allow. Two
 * conditions are the same question when they share a wording:
 *
 *   x - 1 == 0     is   x in [1, 2)     is   x == 1
 *   (x << 8) != 0  is   x has a bit of 0x00ff..ff
 *   a - b < 0      is   a < b, if the difference cannot overflow */
#ifndef ISAOPT_PASSES_COMPARE_QUESTION_H
#define ISAOPT_PASSES_COMPARE_QUESTION_H

#include "passes/compare/value.h"

enum { WORDING_LIMIT = 16 };

enum wording_kind {
  WORDING_RANGE, /* `left` is in [from, to), which may wrap and is neither empty nor all. */
  WORDING_MASK,  /* `left & mask` is, by `condition`, EXPR_EQ or EXPR_NE to zero. */
  WORDING_ORDER, /* `left condition right`. */
};

struct wording {
  enum wording_kind kind;
  enum expr_code condition;
  struct value *left, *right;
  uint64_t from, to, mask;
};

enum verdict { VERDICT_OPEN, VERDICT_TRUE, VERDICT_FALSE };

struct question {
  enum verdict verdict; /* What the facts alone say. */
  unsigned count;
  struct wording wordings[WORDING_LIMIT];
};

void question_ask(struct question *question, struct values *values, enum expr_code condition,
                  struct value *left, struct value *right);

/* All that a compare of two values can tell. The other five conditions are their opposites. */
enum { BASIC_CONDITION_COUNT = 5 };
struct comparison {
  struct question questions[BASIC_CONDITION_COUNT];
};

void comparison_make(struct comparison *comparison, struct values *values, struct value *left,
                     struct value *right);
/* The set of the comparison's conditions that are true exactly when the question is. */
unsigned comparison_answers(const struct comparison *comparison, const struct question *question);

/* The constant to compare a range's value with, if one compare can test the range. */
bool wording_bound(const struct wording *range, uint64_t *bound);

#endif
