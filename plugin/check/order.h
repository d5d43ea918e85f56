/* Judges a schedule: does a block keep every dependence once its insns are reordered and its
 * registers perhaps renamed? */
#ifndef ISAOPT_CHECK_ORDER_H
#define ISAOPT_CHECK_ORDER_H

#include <stdbool.h>

struct register_access {
  unsigned reg;
  bool writes; /* A write of part of a register is listed as a read and a write. */
  bool spoils; /* The write leaves junk, which is as good as any other junk. */
};

enum order_trait {
  ORDER_BARRIER = 1, /* Nothing crosses it. */
  ORDER_LOADS = 2,
  ORDER_STORES = 4,
  ORDER_VOLATILE = 8,
  ORDER_FRAME_RELATED = 16,
  ORDER_MOVES_STACK = 32,
};

struct order_insn {
  unsigned place;  /* In the old order. */
  unsigned traits; /* Of order_trait. */
  /* Each operand has the same index in the insn's old form and its new. */
  const struct register_access *accesses;
  unsigned access_count;
};

struct reordering {
  const struct order_insn *before, *after;
  unsigned count;
  const bool *outlives; /* For each register, whether it matters at the block's end. */
  unsigned register_count;
  /* Whether two insns, given by their old places, may touch one byte that one of them writes. */
  bool (*may_conflict)(void *oracle, unsigned earlier, unsigned later);
  void *oracle;
};

/* Null, or the reason for refusal. */
const char *check_order(const struct reordering *reordering);

#endif
