/* Which bits of which registers no longer hold what they held before the edits.
 *
 * Edits keep the demanded bits alone. The compiler's notes and debug bindings speak of the others
 * too, so the bridge withdraws each one that reads a disturbed bit. */
#ifndef ISAOPT_EDIT_DISTURBANCE_H
#define ISAOPT_EDIT_DISTURBANCE_H

#include "ir/edit.h"

struct disturbances;

struct disturbances *disturbances_create(struct graph *graph);
/* For an edit that is about to be applied. */
void disturbances_record(struct disturbances *all, const struct edit *edit);
/* Follows the disturbances downstream, once the last edit is in. */
void disturbances_solve(struct disturbances *all);

/* A cursor: it stands at a block's entry, and then behind each insn that it is stepped over. */
void disturbances_enter(struct disturbances *all, const struct block *block);
void disturbances_step(struct disturbances *all, const struct insn *insn);
uint64_t disturbed_bits(const struct disturbances *all, reg_id reg);

#endif
