/* Where the prologue has made a preserved register the function's own. */
#ifndef ISAOPT_ANALYSIS_SAVES_H
#define ISAOPT_ANALYSIS_SAVES_H

#include "ir/graph.h"

/* Sets `writable_registers` in every block. It needs liveness. */
void find_writable_registers(const struct graph *graph);

#endif
