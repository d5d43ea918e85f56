/* The outcome of a branch for control that comes by one way, as known bits and ranges give it. */
#ifndef ISAOPT_PASSES_LOOP_OUTCOME_H
#define ISAOPT_PASSES_LOOP_OUTCOME_H

#include "ir/graph.h"

enum outcome { OUTCOME_OPEN, OUTCOME_TAKEN, OUTCOME_NOT_TAKEN };

/* Of the branch that ends `block`, when that runs straight after `from`. If `from` ends in a branch
 * too, that was taken or not as `was_taken` says. Nothing is known at the start of `from`, since
 * the function's facts do not outlast the scheduler. */
enum outcome outcome_after(const struct graph *graph, const struct block *from, bool was_taken,
                           const struct block *block);

#endif
