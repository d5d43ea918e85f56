/* Runs a graph on numbers: the reference against which the checker's verdicts are tested. */
#ifndef ISAOPT_UNIT_CHECK_INTERPRETER_H
#define ISAOPT_UNIT_CHECK_INTERPRETER_H

#include "ir/graph.h"

/* An operator that is no register, memory or flags. What is unspecified is some function of the
 * operands. */
uint64_t operator_value(const struct expr *expr, const uint64_t *operands);

/* A digest of the stores, the branches and the opaque insns' inputs in the first blocks of a run.
 * The seed decides every unknown. */
uint64_t run_digest(const struct graph *graph, uint64_t seed);
uint64_t digest_of_runs(const struct graph *graph);

#endif
