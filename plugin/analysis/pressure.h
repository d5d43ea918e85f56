/* Register pressure: how many values want a register at once. It needs liveness. */
#ifndef ISAOPT_ANALYSIS_PRESSURE_H
#define ISAOPT_ANALYSIS_PRESSURE_H

#include "ir/graph.h"

typedef bool register_filter(const struct register_info *info);

int pressure_at_entry(const struct graph *graph, const struct block *block,
                      register_filter *counts);
/* From in front of the insn to behind it. */
int pressure_change(const struct graph *graph, const struct insn *insn, register_filter *counts);
/* The most on general registers at any point of the block. */
unsigned block_pressure(const struct graph *graph, const struct block *block);

#endif
