/* Proves two terms equal in some of their bits. */
#ifndef ISAOPT_CHECK_EQUALITY_H
#define ISAOPT_CHECK_EQUALITY_H

#include "check/prover.h"

bool prove_equal(struct prover *prover, struct term *a, struct term *b, uint64_t mask);
/* Tries at the same: one that does not search, and one that does not raise the effort either. */
bool equal_without_search(struct prover *prover, struct term *a, struct term *b, uint64_t mask);
bool plainly_equal(struct prover *prover, struct term *a, struct term *b, uint64_t mask);

#endif
