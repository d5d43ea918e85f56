/* Random functions, rich in extensions, masks and branches. */
#ifndef ISAOPT_UNIT_CHECK_GENERATOR_H
#define ISAOPT_UNIT_CHECK_GENERATOR_H

#include "unit/check/builder.h"
#include "unit/test.h"

struct generator {
  struct random random;
  struct graph *graph;
  reg_id first_register; /* Of the few that the function computes with. */
};

/* Replaces generator->graph, whose arena the caller destroys. */
void generate_function(struct generator *generator);
reg_id generate_register(struct generator *generator);
unsigned generate_width(struct generator *generator);
/* Null, if it falls on an empty block. */
struct insn *pick_insn(struct generator *generator);
/* It reads no memory and no flags. */
const struct expr *generate_value(struct generator *generator, unsigned width, unsigned depth);

#endif
