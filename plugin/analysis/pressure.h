/* Register pressure: how many values want a general register at once. */
#ifndef ISAOPT_ANALYSIS_PRESSURE_H
#define ISAOPT_ANALYSIS_PRESSURE_H

#include "ir/graph.h"

/* The most at any point of the block. It needs liveness. */
unsigned block_pressure(const struct graph *graph, const struct block *block);

#endif
