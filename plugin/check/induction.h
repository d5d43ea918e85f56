/* Proves claims about the function as it stands, by induction over its edges: each follows from
 * the code of the blocks before it and from their claims, which are then proved in turn. A step is
 * kept until that code or those claims change. */
#ifndef ISAOPT_CHECK_INDUCTION_H
#define ISAOPT_CHECK_INDUCTION_H

#include "check/machine.h"

struct induction;

struct induction *induction_create(struct machine *machine, struct arena *arena);

/* Proves the claims that the machine's prover has leaned on. If one does not follow, gives false
 * and names it in `unproved`. */
bool induction_prove(struct induction *induction, struct site *unproved);

#endif
