/* The difference of two terms as a sum of multiples, in which what they share cancels. */
#ifndef ISAOPT_CHECK_SUM_H
#define ISAOPT_CHECK_SUM_H

#include "check/prover.h"

enum { SUMMAND_LIMIT = 24 };

struct summand {
  struct term *term;
  uint64_t factor;
};

/* Only the bits in `mask`, all low, matter. No summand is itself a sum, or has a factor of 0. */
struct sum {
  uint64_t mask, constant;
  struct summand summands[SUMMAND_LIMIT];
  unsigned count;
};

/* `a - b` in its low `width` bits, which both have. False if that is too long. */
bool sum_of_difference(struct sum *sum, struct term *a, struct term *b, unsigned width);
/* Whether `to - from` is a constant, which is then `*distance`. */
bool constant_distance(struct term *from, struct term *to, int64_t *distance);
/* Whether it is 0 once each summand is taken for the sum of its bits. */
bool sum_cancels(struct prover *prover, const struct sum *sum);

#endif
