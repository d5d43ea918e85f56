/* The order of a function's basic blocks, and the ways between them.
 *
 * A new layout is the last change that a function gets, so the graph does not follow it. It may
 * reorder blocks, copy and drop them, reverse their branches and lead their ways out elsewhere. */
#ifndef ISAOPT_IR_LAYOUT_H
#define ISAOPT_IR_LAYOUT_H

#include "ir/graph.h"

/* A basic block as the compiler has it. */
struct source_block {
  const struct graph *graph;
  struct block *first, *last; /* Its parts there. */
  /* The plain jump that ends it, or null. That is a way to go on, and not one of its insns. */
  const struct insn *jump;
  unsigned section; /* Hot or cold: 0 for the one that the function starts in. */
  /* Control comes in by a way that no layout shows: a call, a table, an address or an exception. */
  bool has_other_entries;
  bool must_fall; /* Into the very block that follows it now. */
  bool may_copy, may_reverse;
};

struct layout_block {
  const struct source_block *source;
  struct layout_block *target; /* Of its conditional branch; or null. */
  /* Where control goes behind its last insn; null if it never gets there. */
  struct layout_block *onward;
  bool falls; /* Into `onward`, which then follows it. Otherwise it jumps. */
  bool is_copy, is_reversed;
  /* A copy without the branch, whose outcome each way in decides. If it is reversed, it goes onward
   * to where the branch led. It may also omit one insn that only the branch needed. */
  bool is_decided;
  const struct insn *omitted;
  double frequency, onward_probability;
};

/* One step towards a new layout, which is counted and reported as an edit. */
struct layout_step {
  const char *rewrite;
  const struct insn
      *subject; /* The jump that it saves or changes, or else the branch it decides. */
  const struct insn **copied;
  unsigned copied_count;
  bool removes_subject, adds_jump;
  double executions_saved; /* For each call of the function. */
};

struct code_layout {
  struct layout_block *blocks; /* In their order. */
  unsigned count;
  /* The compiler's own layout has block number i from source number i, and no steps. */
  const struct source_block *sources;
  struct layout_step *steps;
  unsigned step_count;
  unsigned loop_alignment; /* In bytes. */
};

/* Walks a block's insns through all its parts: from null, and up to null. */
static inline struct insn *source_next_insn(const struct source_block *source,
                                            const struct insn *insn) {
  const struct block *part = insn ? insn->block : source->first;
  struct insn *next = insn ? insn->next : part->first;
  while (!next && part != source->last) {
    part = part->successors[0]->to;
    next = part->first;
  }
  return next == source->jump ? NULL : next;
}

#endif
