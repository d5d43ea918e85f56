/* After allocation: has a register hold a value on every path to an insn that wants it, so that the
 * insns on those paths need not compute or reload it. */
#ifndef ISAOPT_EDIT_HOLDING_H
#define ISAOPT_EDIT_HOLDING_H

#include "edit/editor.h"

struct holding {
  /* It reads only general or fixed registers and spill slots, and cannot trap. */
  const struct expr *value;
  reg_id reg;
  struct insn *user;
  /* The value is computed on the ways into this loop, and behind whatever spoils it there. With no
   * loop, `reg` must hold it already. */
  const struct flow_loop *loop;
  /* Of `budget`, the executions that may be added, this much is used; and `saved` are removed. */
  double budget, added, saved;
};

bool can_be_held(const struct graph *graph, const struct expr *value);
/* Whether `reg` holds the value once the insn has run. */
bool insn_supplies(const struct insn *insn, const struct expr *value, reg_id reg);
bool insn_spoils(const struct insn *insn, const struct expr *value);

/* The edit fails unless the user is served. */
struct edit edit_holding(struct editor *editor, struct holding *holding);

#endif
