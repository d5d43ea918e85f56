/* Def-use chains across edges: the live range of one value. */
#ifndef ISAOPT_ANALYSIS_USES_H
#define ISAOPT_ANALYSIS_USES_H

#include "ir/graph.h"

enum { MAX_USES = 32, MAX_RANGE_BLOCKS = 32 };

struct live_range {
  struct insn *start;
  reg_id reg;
  struct insn *uses[MAX_USES];
  struct block *blocks[MAX_RANGE_BLOCKS]; /* Those that it is live into. */
  unsigned use_count, block_count;
};

/* Of the value that `reg` holds behind `start`. False if it is too large, crosses an irregular
 * edge, comes round to its own block, or meets another value of the register. */
bool live_range_find(struct live_range *range, struct insn *start, reg_id reg);

/* Whether an insn writes `other` while the value has a use to come. */
bool live_range_sees_write(const struct live_range *range, reg_id other);

static inline bool block_is_among(const struct block *block, struct block *const *blocks,
                                  unsigned count) {
  for (unsigned i = 0; i < count; i++)
    if (blocks[i] == block)
      return true;
  return false;
}

#endif
