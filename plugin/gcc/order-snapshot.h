/* Shows a basic block to the checker before and after it is reordered. Include GCC's headers
 * first. */
#ifndef ISAOPT_GCC_ORDER_SNAPSHOT_H
#define ISAOPT_GCC_ORDER_SNAPSHOT_H

struct order_snapshot;

/* Remembers the block as it stands. Its live-out set must be up to date. */
order_snapshot *order_snapshot_take(basic_block block);
void order_snapshot_free(order_snapshot *snapshot);

/* Null if the block, which has since had its insns reordered and perhaps its registers renamed,
 * still does the same; or else the reason. Alias analysis must be initialised. */
const char *order_snapshot_check(order_snapshot *snapshot);

#endif
