/* Uses an edit's invariants at the entry to a block, and proves them at the exit from the one
 * before. */
#ifndef ISAOPT_CHECK_INVARIANTS_H
#define ISAOPT_CHECK_INVARIANTS_H

#include "check/machine.h"
#include "ir/edit.h"

bool invariant_is_well_formed(const struct invariant *invariant);

/* Those of one block. */
struct invariants {
  const struct invariant *const *items;
  unsigned count;
};

/* The bits of `reg` that the invariants say are as they were. */
uint64_t invariants_keep(struct invariants invariants, reg_id reg);
/* Whether they speak of `reg`, and keep none of it. It is then all that they say, and no more. */
bool invariants_replace(struct invariants invariants, reg_id reg);

/* The new side must have written just those registers that are changed. */
void invariants_suppose(struct machine *machine, struct invariants invariants);

/* The machine has run both forms of a predecessor of the invariant's block, and taken the edge. */
bool invariant_prove(struct machine *machine, const struct invariant *invariant);

#endif
