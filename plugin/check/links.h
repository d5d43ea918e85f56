/* Uses an edit's links at the entry to a block, and proves them at the exit from the one before. */
#ifndef ISAOPT_CHECK_LINKS_H
#define ISAOPT_CHECK_LINKS_H

#include "check/machine.h"
#include "graph/edit.h"

bool link_is_well_formed(const struct link *link);

/* Makes the new side's linked registers all that these links say, and no more. */
void links_suppose(struct machine *machine, const struct link *const *links, unsigned count);

/* The machine has run both forms of a predecessor of the link's block, and taken the edge. */
bool link_prove(struct machine *machine, const struct link *link);

#endif
