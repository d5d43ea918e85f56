/* Turns one step of a plan into an insn. */
#ifndef ISAOPT_PASSES_ROTATE_SHAPE_H
#define ISAOPT_PASSES_ROTATE_SHAPE_H

#include "edit/editor.h"
#include "passes/rotate/search.h"

struct step_registers {
  reg_id target, input, base;
};

/* One instruction for `step` that clobbers nothing live after `position`, or null. It has the
 * preferred width if that will do. */
struct insn *select_step(struct editor *editor, const struct insn *position,
                         const struct step *step, struct step_registers registers,
                         unsigned preferred_width);

/* In the units of the search. */
unsigned insn_search_cost(struct editor *editor, struct insn *insn);

#endif
