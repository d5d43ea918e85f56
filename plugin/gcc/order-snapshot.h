/* Shows a basic block to the checker before and after it is reordered. */
#ifndef ISAOPT_GCC_ORDER_SNAPSHOT_H
#define ISAOPT_GCC_ORDER_SNAPSHOT_H

#include "gcc/gcc-headers.h"

struct order_snapshot;

/* Remembers the block as it stands. Its live-out set must be up to date. */
order_snapshot *order_snapshot_take(basic_block block);
void order_snapshot_free(order_snapshot *snapshot);

/* Null if the block, which has since had its insns reordered and perhaps its registers renamed,
 * still does the same; or else the reason. Alias analysis must be initialised. */
const char *order_snapshot_check(order_snapshot *snapshot);

/* The insn is first in the edge's destination, or last before the jump of its source. Null if it
 * may change places with the jump, or else the reason. */
const char *check_jump_crossing(rtx_insn *insn, edge across);

#endif
