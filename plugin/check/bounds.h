/* The checker's own summary of a value, with which most proofs need no search. Pure functions. */
#ifndef ISAOPT_CHECK_BOUNDS_H
#define ISAOPT_CHECK_BOUNDS_H

#include "ir/expr.h"

/* The integers of `width` bits that fit both masks and both ranges. */
struct bounds {
  unsigned width;
  bool empty;
  uint64_t zeros, ones;
  uint64_t low, high; /* Read as unsigned. */
  int64_t min, max;   /* Read as signed. */
};

struct bounds bounds_any(unsigned width);
struct bounds bounds_exactly(unsigned width, uint64_t value);
/* The same set, with each field as tight as the others make it. */
struct bounds bounds_tighten(struct bounds bounds);
struct bounds bounds_meet(struct bounds a, struct bounds b);
struct bounds bounds_join(struct bounds a, struct bounds b);
/* The values from `start` to `span` above it, wrapping round. */
struct bounds bounds_arc(unsigned width, uint64_t start, uint64_t span);
bool bounds_within(struct bounds inner, struct bounds outer);
/* The fewest low bits of which every value is the sign extension. */
unsigned bounds_signed_width(struct bounds bounds);

static inline bool bounds_is_constant(struct bounds bounds) { return bounds.low == bounds.high; }

/* The result of one of the operators that term.h lists. No operand is empty. */
struct bounds bounds_of_operator(enum expr_code code, unsigned width,
                                 const struct bounds *operands);

/* What is left of operand `index` of that operator, given its result. */
struct bounds bounds_of_operand(enum expr_code code, struct bounds result,
                                const struct bounds *operands, unsigned index);

#endif
