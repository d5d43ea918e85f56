/* Sums of multiples of registers, which can be opened backwards through the insns of a block. */
#ifndef ISAOPT_PASSES_MEMORY_LINEAR_H
#define ISAOPT_PASSES_MEMORY_LINEAR_H

#include "ir/graph.h"

enum { LINEAR_LIMIT = 6 };

struct multiple {
  const struct expr *of; /* A register or a symbol. */
  struct insn *writer;   /* Null if it comes from outside the block. */
  uint64_t factor;       /* Never 0. */
};

struct linear {
  unsigned width, count;
  uint64_t constant;
  struct multiple multiples[LINEAR_LIMIT];
};

/* Adds `factor` times `expr`, as `reader` sees it. False, and the sum is spoilt, if that is not
 * linear. */
bool linear_add(struct linear *sum, const struct insn *reader, const struct expr *expr,
                uint64_t factor);
/* Replaces the register that was written last by what was written, and gives that insn. Null, and
 * the sum is spoilt, if it cannot. */
struct insn *linear_open(struct linear *sum);

#endif
