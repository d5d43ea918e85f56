/* After allocation: computes a result that is rarely read where it is read. */
#ifndef ISAOPT_EDIT_SINKING_H
#define ISAOPT_EDIT_SINKING_H

#include "edit/editor.h"

/* Says whether it committed an edit. */
bool sink_to_readers(struct editor *editor, struct insn *insn, const char *rewrite);

#endif
