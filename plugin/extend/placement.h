/* Computes a cheap result where it is wanted, not in an insn of its own on the hot path. */
#ifndef ISAOPT_EXTEND_PLACEMENT_H
#define ISAOPT_EXTEND_PLACEMENT_H

#include "edit/editor.h"

/* Each says whether it made an edit. */
bool fold_into_readers(struct editor *editor, struct insn *insn);
bool sink_to_readers(struct editor *editor, struct insn *insn);

#endif
