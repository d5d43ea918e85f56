#ifndef ISAOPT_PASSES_EXTEND_TRIM_H
#define ISAOPT_PASSES_EXTEND_TRIM_H

#include "edit/editor.h"

/* Removes `insn` if it is an extension, a mask or a copy that can be done without. */
bool remove_trim(struct editor *editor, struct insn *insn);

#endif
