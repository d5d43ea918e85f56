/* Proves two terms equal in some of their bits. */
#ifndef ISAOPT_CHECK_EQUALITY_H
#define ISAOPT_CHECK_EQUALITY_H

#include "check/prover.h"

bool prove_equal(struct prover *prover, struct term *a, struct term *b, uint64_t mask);
/* A try at the same that neither raises the effort nor searches. */
bool plainly_equal(struct prover *prover, struct term *a, struct term *b, uint64_t mask);

#endif
