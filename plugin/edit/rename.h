/* An insn with other registers, or with a register for a spill slot. */
#ifndef ISAOPT_EDIT_RENAME_H
#define ISAOPT_EDIT_RENAME_H

#include "edit/editor.h"

struct renaming {
  reg_id from, to;
  bool in_reads, in_writes;
};

/* Makes all the renamings at once, in whichever order of operands the machine has. Null if none. */
struct insn *select_renamed(struct editor *editor, struct insn *insn,
                            const struct renaming *renamings, unsigned count);

#endif
