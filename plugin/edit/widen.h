/* Makes a register arrive extended, by changing the web of definitions that reach a use. */
#ifndef ISAOPT_EDIT_WIDEN_H
#define ISAOPT_EDIT_WIDEN_H

#include "edit/editor.h"

/* The low `from` bits of a register, extended to `to` bits. */
struct extension {
  unsigned from, to;
  bool is_signed;
};

/* Adds to `edit` the changes and invariants that leave `reg` so extended in front of `use`, if they
 * cost less than `allowance`, in the units of editor_gain. Otherwise the edit is as it was.
 *
 * No demanded bit changes. The edit must not have changed any insn yet; edit_current then gives
 * the new form of a definition. */
bool widen_web(struct editor *editor, struct edit *edit, struct insn *use, reg_id reg,
               struct extension goal, double allowance);

#endif
