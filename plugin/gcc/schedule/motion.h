/* Scheduling across conditional jumps. */
#ifndef ISAOPT_GCC_SCHEDULE_MOTION_H
#define ISAOPT_GCC_SCHEDULE_MOTION_H

#include "gcc/schedule/timed-insn.h"

/* Keeps `blocks` and liveness true. Adds the registers whose dead values change to `disturbed`. */
void move_over_jumps(const pass_context &context, arena *memory, timed_function &blocks,
                     HARD_REG_SET &disturbed);

#endif
