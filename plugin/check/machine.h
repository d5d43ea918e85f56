/* Runs one block on symbolic values: first the old code, noting what it does to the world, and
 * then, if there is any, the new code, which must do the same. */
#ifndef ISAOPT_CHECK_MACHINE_H
#define ISAOPT_CHECK_MACHINE_H

#include "check/observables.h"

struct register_slot {
  unsigned stamp;
  struct term *value;
  const struct insn *writer; /* Without a value, it holds what this insn left there. */
};

/* Registers, of which only those in `written` have a value. */
struct register_file {
  struct register_slot *slots;
  STACK(reg_id) written;
  unsigned slot_count, stamp;
};

/* The value that one effect of the old code computed. */
struct result {
  const struct effect *effect;
  struct term *value;
};

struct machine {
  const struct graph *graph;
  struct prover prover;
  struct observables observables;
  long steps_left; /* Once it is negative, every walk over blocks gives up. */
  const struct block *block;
  struct register_file earlier; /* As the blocks that were run before this one left them. */
  struct register_file entry;   /* Those that have been read at this block's entry. */
  struct register_file sides[SIDE_COUNT];
  STACK(struct result) results;
  unsigned next_result;
  struct term *branch_condition;       /* Of the old code. */
  STACK(const struct block *) lead_in; /* The blocks that were run first, the nearest first. */
};

void machine_init(struct machine *machine, const struct graph *graph, struct arena *arena);

/* Stands at the entry to `block`, knowing only the claims about it. A thorough run may search, and
 * starts from the compare that the block's branch tests, if sole predecessors lead from there. */
void machine_enter(struct machine *machine, const struct block *block, enum effort effort,
                   bool thorough);
void machine_run_old(struct machine *machine);
void machine_step_new(struct machine *machine, const struct insn *insn);
/* Stands for the branch that the new code no longer has, which must never have taken this edge. */
void machine_never_take(struct machine *machine, const struct flow_edge *edge);
/* Supposes that the old code leaves by this edge. */
void machine_take(struct machine *machine, const struct flow_edge *edge);

/* A point to come back to, so that what is supposed of one edge is not of the next. */
struct machine_mark {
  unsigned hypothesis_count, entry_count;
};

struct machine_mark machine_mark(const struct machine *machine);
void machine_back_to(struct machine *machine, struct machine_mark mark);

/* All 64 bits. Until it is written, a register is the same on both sides. */
struct term *machine_read(struct machine *machine, enum side side, reg_id reg);
void machine_write(struct machine *machine, enum side side, reg_id reg, struct term *value);
/* Gives a register, at the entry, a term that is equal to the one it has. */
void machine_restate(struct machine *machine, reg_id reg, struct term *value);
bool machine_has_written(const struct machine *machine, enum side side, reg_id reg);
struct term *machine_evaluate(struct machine *machine, enum side side, const struct expr *expr);

#endif
