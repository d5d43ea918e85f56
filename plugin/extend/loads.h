/* Loads that repeat an access, at most with another extension. */
#ifndef ISAOPT_EXTEND_LOADS_H
#define ISAOPT_EXTEND_LOADS_H

#include "edit/editor.h"

/* If `insn` is such a load, tries to take the value from a register. Says whether it did. */
bool reuse_earlier_access(struct editor *editor, struct insn *insn);

#endif
