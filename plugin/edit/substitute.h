/* Puts an expression in the place of a register, in the shape that RTL gives it. */
#ifndef ISAOPT_EDIT_SUBSTITUTE_H
#define ISAOPT_EDIT_SUBSTITUTE_H

#include "edit/editor.h"

/* Proposes `insn` with `value` read in place of `reg`, or gives null. */
struct insn *select_substituted(struct editor *editor, struct insn *insn, reg_id reg,
                                const struct expr *value);

/* `expr` reading `value` in the place of `reg`, in the order that RTL has; or null. */
const struct expr *expr_substituted(struct arena *arena, const struct expr *expr, reg_id reg,
                                    const struct expr *value);

#endif
