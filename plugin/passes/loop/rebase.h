/* Keeps a counter in another form throughout its range, so that other insns can step it:
 *
 *   old counter = sign * home + partner_sign * partner + offset
 *
 * The partner is another counter, or a register that the loop leaves alone. The offset is a
 * constant at each point, and takes up the steps that go. */
#ifndef ISAOPT_PASSES_LOOP_REBASE_H
#define ISAOPT_PASSES_LOOP_REBASE_H

#include "edit/editor.h"
#include "passes/loop/counter.h"

enum { CARRIER_LIMIT = 4 };

struct rebase {
  const struct counter *counter;
  reg_id home, partner;   /* The partner may be NO_REGISTER. */
  int sign, partner_sign; /* 1 or -1. */
  /* If that is more than the counter's, the home holds its value as a count from 1 to 2^width. */
  unsigned home_width;
  /* But in these blocks from 0, which a branch has yet to act on. */
  struct block **spent;
  unsigned spent_count;
  /* The insns that take over: each moves the old counter's value by its stride. */
  struct insn *carriers[CARRIER_LIMIT];
  unsigned carrier_count;
  const struct insn *only_step; /* If this is given, the other steps stay. */
  bool keeps_counter;           /* It stays as it is, beside the home. */
  uint64_t *offsets;            /* At each block's entry. */
};

/* Finds the offsets, from 0 at the first block. False if two paths disagree. */
bool rebase_solve(struct rebase *rebase, struct arena *arena);
/* Shifts them all, to make that in front of `insn` as wanted. */
void rebase_anchor(struct rebase *rebase, const struct insn *insn, uint64_t offset);

/* Removes the steps, has the other readers compute the old value, and converts between the forms
 * on the ways in and out. What the edit has replaced or removed already is left to the caller. */
void rebase_edit(struct editor *editor, struct edit *edit, const struct rebase *rebase);

#endif
