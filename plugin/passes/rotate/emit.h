/* Gives a plan its registers, and puts it in the place of a tree. */
#ifndef ISAOPT_PASSES_ROTATE_EMIT_H
#define ISAOPT_PASSES_ROTATE_EMIT_H

#include "passes/rotate/tree.h"

/* Removes the members that die, but for `tree->only`. Fails the edit if registers run out. */
void emit_plan(struct edit *edit, const struct tree *tree, const struct plan *plan);
/* Before allocation: puts the plan in front of the tree's position, and gives the pseudo that then
 * holds its result. */
reg_id emit_value(struct edit *edit, const struct tree *tree, const struct plan *plan);

/* What the step costs in the tree's position, or 0 if it cannot be had. */
unsigned quote_step(const struct tree *tree, const struct step *step);

#endif
