/* The host's callbacks that only the compare pass needs. */
#ifndef ISAOPT_GCC_FLAG_FORMS_H
#define ISAOPT_GCC_FLAG_FORMS_H

#include "gcc/lifted.h"

/* flag-forms.cc */
reg_id new_flags_pseudo(host *base, unsigned flag_mode);
insn *propose_flagged(host *base, const insn *plain, const expr *flags, bool in_range);

/* decided-branch.cc */
insn *propose_decided(host *base, const insn *branch, bool is_taken);
/* Takes the edges that are never followed out of GCC's graph. Ours is of no use afterward. */
void remove_decided_branches(const lifted_function &function);

#endif
