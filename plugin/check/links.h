/* Uses an edit's links at the entry to a block, and proves them at the exit from the one before. */
#ifndef ISAOPT_CHECK_LINKS_H
#define ISAOPT_CHECK_LINKS_H

#include "check/machine.h"
#include "graph/edit.h"

bool link_is_well_formed(const struct link *link);

/* Those of one block. */
struct links {
  const struct link *const *items;
  unsigned count;
};

/* The bits of `reg` that the links say are as they were. */
uint64_t links_keep(struct links links, reg_id reg);
/* Whether they speak of `reg`, and keep none of it. It is then all that they say, and no more. */
bool links_replace(struct links links, reg_id reg);

/* The new side must have written just those registers that are disturbed. */
void links_suppose(struct machine *machine, struct links links);

/* The machine has run both forms of a predecessor of the link's block, and taken the edge. */
bool link_prove(struct machine *machine, const struct link *link);

#endif
