/* The second half of judging a move over a jump. The checker has judged the move to the edge of the
 * block; this judges the last step, from the patterns and not from the scheduler's view of them. */
#ifndef ISAOPT_GCC_SCHEDULE_JUMP_CHECK_H
#define ISAOPT_GCC_SCHEDULE_JUMP_CHECK_H

#include "gcc/gcc-headers.h"

/* The insn is first in the edge's destination, or last before the jump of its source. Null if it
 * may change places with the jump, or else the reason. */
const char *check_jump_crossing(rtx_insn *insn, edge across);

#endif
