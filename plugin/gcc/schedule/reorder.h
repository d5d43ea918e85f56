/* Puts a block's insns in a new order, if the checker agrees, and keeps its debug insns true. */
#ifndef ISAOPT_GCC_SCHEDULE_REORDER_H
#define ISAOPT_GCC_SCHEDULE_REORDER_H

#include "gcc/schedule/timed-insn.h"

/* `order` holds all the block's insns but the debug insns. Their planned renaming is made too. */
bool reorder_block(const pass_context &context, basic_block block, const timed_block &order,
                   const char *rewrite);

/* For reports. */
std::string block_listing(const pass_context &context, basic_block block);

/* Resets the debug insns from `first` to `last` that read one of these registers. */
void reset_bindings(rtx_insn *first, const rtx_insn *last, const HARD_REG_SET &registers);

/* Resets the debug insns that read one of these registers where it is dead on entry to a block. */
void forget_dead_registers(const HARD_REG_SET &registers);

#endif
