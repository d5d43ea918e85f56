/* Judges a new layout: does every path through it run the insns that it ran before? */
#ifndef ISAOPT_CHECK_LAYOUT_H
#define ISAOPT_CHECK_LAYOUT_H

#include "check/induction.h"
#include "check/reach.h"
#include "ir/layout.h"

/* Null, or the reason for refusal. `old` is the compiler's own layout. This takes it on trust that
 * a decided block's branch would go its way. */
const char *check_ways(const struct code_layout *old, const struct code_layout *next,
                       struct arena *arena);

/* That is proved here, for a block of a layout that has passed, on each of its ways out. */
const char *check_decisions(struct machine *machine, struct induction *induction,
                            struct reach *reach, const struct layout_block *from);

#endif
