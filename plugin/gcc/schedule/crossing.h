/* Moves one insn over a conditional jump, along an edge to a block that has no other way in. */
#ifndef ISAOPT_GCC_SCHEDULE_CROSSING_H
#define ISAOPT_GCC_SCHEDULE_CROSSING_H

#include "gcc/pass-context.h"

/* Whether the insn could ever be run early, on paths that did not run it; or late, on fewer. */
bool may_speculate(rtx_insn *insn);
bool may_sink(rtx_insn *insn);

/* The caller has seen that the insn depends on none of the others that it crosses, the jump apart.
 * Each keeps liveness true, and adds the registers whose dead values change to `disturbed`. */
bool hoist_over_jump(const pass_context &context, rtx_insn *insn, edge across,
                     HARD_REG_SET &disturbed);
bool sink_over_jump(const pass_context &context, rtx_insn *insn, edge across,
                    HARD_REG_SET &disturbed);

#endif
