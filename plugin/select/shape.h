/* Names what selection depends on, so that its answers can be remembered: an insn's effects, less
 * which register of a class each is and which offset of a size. */
#ifndef ISAOPT_SELECT_SHAPE_H
#define ISAOPT_SELECT_SHAPE_H

#include "ir/graph.h"

/* 0 if the effects hold a symbol, whose answer is its own. */
uint64_t shape_of(const struct graph *graph, uint64_t seed, const struct effect *effects,
                  unsigned count);

#endif
