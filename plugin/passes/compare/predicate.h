/* A predicate is what a condition says of a block's values, in every encoding that the facts allow.
 * Two conditions are the same predicate when they share a encoding:
 *
 *   x - 1 == 0     is   x in [1, 2)     is   x == 1
 *   (x << 8) != 0  is   x has a bit of 0x00ff..ff
 *   a - b < 0      is   a < b, if the difference cannot overflow */
#ifndef ISAOPT_PASSES_COMPARE_PREDICATE_H
#define ISAOPT_PASSES_COMPARE_PREDICATE_H

#include "passes/compare/value.h"

enum { ENCODING_LIMIT = 16 };

enum encoding_kind {
  ENCODING_RANGE, /* `left` is in [from, to), which may wrap and is neither empty nor all. */
  ENCODING_MASK,  /* `left & mask` is, by `condition`, EXPR_EQ or EXPR_NE to zero. */
  ENCODING_ORDER, /* `left condition right`. */
};

struct encoding {
  enum encoding_kind kind;
  enum expr_code condition;
  struct value *left, *right;
  uint64_t from, to, mask;
};

enum verdict { VERDICT_OPEN, VERDICT_TRUE, VERDICT_FALSE };

struct predicate {
  enum verdict verdict; /* What the facts alone say. */
  unsigned count;
  struct encoding encodings[ENCODING_LIMIT];
};

void predicate_encode(struct predicate *predicate, struct values *values, enum expr_code condition,
                      struct value *left, struct value *right);

/* A quick test, which spares most comparisons the cost of being made: false if this one's constant
 * is too far from where the predicate changes. */
bool predicate_is_near(const struct predicate *predicate, const struct value *left,
                       const struct value *right);

/* All that a compare of two values can tell. The other five conditions are their opposites. */
enum { BASIC_CONDITION_COUNT = 5 };
struct comparison {
  struct predicate predicates[BASIC_CONDITION_COUNT];
};

/* `wanted` is a set of conditions, such as CONDITIONS_EQUALITY. */
void comparison_make(struct comparison *comparison, struct values *values, struct value *left,
                     struct value *right, unsigned wanted);
/* The set of the comparison's conditions that are true exactly when the predicate is. */
unsigned comparison_matches(const struct comparison *comparison, const struct predicate *predicate);

/* The constant to compare a range's value with, if one compare can test the range. */
bool encoding_bound(const struct encoding *range, uint64_t *bound);

#endif
