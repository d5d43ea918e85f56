/* Moves an insn over a jump: down an edge that is its block's one way in, or up all the ways in. */
#ifndef ISAOPT_EDIT_MOTION_H
#define ISAOPT_EDIT_MOTION_H

#include "edit/editor.h"

bool can_be_crossed(const struct flow_edge *edge);

/* The one way out of its block that wants the insn's results, if it can move there; or null. */
struct flow_edge *sinking_edge(struct editor *editor, const struct insn *insn);
void edit_sink(struct edit *edit, struct insn *insn, const struct flow_edge *edge);

/* Whether insns can rise out of the block, into each of the few blocks that lead to it. */
bool can_be_left_upwards(const struct block *block);
/* Whether the insn may run ahead of the jumps that lead to such a block, its results apart. */
bool can_speculate(struct editor *editor, const struct insn *insn);
/* Renames its result, if the other side of a jump needs that register. That may fail the edit. */
void edit_hoist(struct editor *editor, struct edit *edit, struct insn *insn);

#endif
