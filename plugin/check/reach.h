/* The checker's own liveness, of the function as an edit leaves it. It bounds the walk from a
 * changed register to its readers. */
#ifndef ISAOPT_CHECK_REACH_H
#define ISAOPT_CHECK_REACH_H

#include "ir/edit.h"

struct reach;

/* Its walks use up `steps_left`. Once that is negative, every register counts as read. */
struct reach *reach_create(const struct graph *graph, struct arena *arena, long *steps_left);
/* Must see every edit, and answers for the last one seen. */
void reach_see_edit(struct reach *reach, const struct edit *edit);
/* False only if neither an insn nor an invariant reads what `reg` holds at the block's entry. */
bool reach_may_read(struct reach *reach, const struct block *block, reg_id reg);
/* The same, but slower, and true only if one does. */
bool reach_does_read(struct reach *reach, const struct block *block, reg_id reg);

#endif
