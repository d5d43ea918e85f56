#ifndef ISAOPT_PASSES_LOOP_COUNTDOWN_H
#define ISAOPT_PASSES_LOOP_COUNTDOWN_H

#include "edit/editor.h"

/* If `insn` tests whether a counter has reached its limit, has the branch count to zero instead: in
 * `home`, or in the counter's own register if that is NO_REGISTER. */
bool count_down(struct editor *editor, struct insn *insn, reg_id home, const char *rewrite);

#endif
