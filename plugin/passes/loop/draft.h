/* A layout in the making: chains of blocks, each of which falls into the next. */
#ifndef ISAOPT_PASSES_LOOP_DRAFT_H
#define ISAOPT_PASSES_LOOP_DRAFT_H

#include "edit/editor.h"
#include "ir/layout.h"

/* The fields up to `previous` are those of a layout_block. */
struct draft_block {
  const struct source_block *source;
  struct draft_block *target, *onward;
  bool falls, is_copy, is_reversed, is_decided;
  const struct insn *omitted;
  double frequency, onward_probability;
  struct draft_block *previous; /* The one that falls into it, or null. */

  double padding;           /* The nops that will precede it, if it is aligned. */
  const struct insn *jump;  /* By which it went onward at first, or null. */
  struct draft_block *next; /* In the list of all. A chain will stand where its head does here. */
  bool is_reached;
  struct layout_block *placed;
};

struct draft {
  struct editor *editor;
  struct draft_block *blocks; /* The compiler's, in its order. */
  unsigned count;
  uint64_t steps_left; /* That limit= allows. */
  struct code_layout result;
};

/* Every way that led to a lone jump now leads where that does. */
struct draft draft_begin(struct editor *editor, const struct code_layout *old);
void draft_add_step(struct draft *draft, struct layout_step step);
/* Fills in `result`, leaving out the blocks that control no longer reaches. */
void draft_finish(struct draft *draft);

/* Swaps the two ways out of a block that falls into neither. */
static inline void draft_reverse(struct draft_block *block) {
  struct draft_block *target = block->target;
  block->target = block->onward;
  block->onward = target;
  block->onward_probability = 1 - block->onward_probability;
  block->is_reversed = !block->is_reversed;
}

#endif
