/* A counter: a register that a loop changes only by adding constants to it. */
#ifndef ISAOPT_PASSES_LOOP_COUNTER_H
#define ISAOPT_PASSES_LOOP_COUNTER_H

#include "ir/graph.h"

struct counter {
  reg_id reg;
  unsigned width; /* Of its narrowest step. */
  int64_t stride; /* Of the first step that was met. */
  /* Its range: the blocks of one loop that it is live into. */
  struct block **blocks;
  unsigned block_count;
  uint16_t *places; /* By a block's index: its place among those, counting from 1; or 0. */
};

/* It adds `amount` to the low `width` bits of a register. */
struct counter_step {
  int64_t amount;
  unsigned width;
};

/* `value` as `reg` plus a constant, perhaps extended from a word; of width 0 if it is no such. */
struct counter_step step_in(const struct expr *value, reg_id reg);
/* Likewise, of what `insn` leaves in `reg`. */
struct counter_step step_by(const struct insn *insn, reg_id reg);

/* In the innermost loop that has `start`, which becomes the first block of the range. */
bool counter_find(struct counter *counter, const struct graph *graph, struct block *start,
                  reg_id reg);

static inline bool counter_covers(const struct counter *counter, const struct block *block) {
  return counter->places[block->index];
}

#endif
