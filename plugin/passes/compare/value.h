/* Numbers the values of one block, so that equal values are one node whichever registers hold them
 * and wherever in the block they are read. Nodes are made on demand, a few definitions deep. */
#ifndef ISAOPT_PASSES_COMPARE_VALUE_H
#define ISAOPT_PASSES_COMPARE_VALUE_H

#include "analysis/facts.h"

enum { VALUE_LIMIT = 384, DEFINITION_LIMIT = 96, VALUE_BUCKETS = 64 };

struct value {
  struct expr expr; /* Its operands are values too. */
  struct fact fact;
  unsigned height, number;
  /* A hash that ignores widths, constants and all else that one predicate's encodings differ in. */
  uint32_t shape;
  struct value *next; /* In its bucket. */
  /* Its latest truncations, which need no repeating while `lesson_count` stays the same. */
  struct value *low[3];
  unsigned lesson_count;
};

struct definition {
  const struct insn *writer; /* Null for the block's entry. */
  reg_id reg;
  struct value *whole;   /* The register as an unknown. */
  struct value *written; /* What the writer puts in its low bits, or null. */
};

struct values {
  const struct graph *graph;
  const struct block *block;
  bool exhausted; /* It ran out of room, so what it has given since means nothing. */
  unsigned count, definition_count;
  unsigned lesson_count; /* From 1. Grows when more is learnt of a value that was truncated. */
  struct value *nodes[VALUE_LIMIT], *buckets[VALUE_BUCKETS]; /* Nodes are kept for reuse. */
  struct definition definitions[DEFINITION_LIMIT];
};

/* Forgets all earlier values. */
void values_begin(struct values *values, const struct graph *graph, const struct block *block);

/* An integer expression as read in front of `position`, or at the block's end if that is null. */
struct value *value_read(struct values *values, const struct insn *position,
                         const struct expr *expr);
struct value *value_constant(struct values *values, unsigned width, uint64_t bits);
/* Truncates or extends. */
struct value *value_resized(struct values *values, struct value *value, unsigned width,
                            bool is_signed);

static inline struct value *value_operand(const struct value *value, unsigned index) {
  return (struct value *)value->expr.operand[index];
}

static inline bool value_is_constant(const struct value *value) {
  return value->expr.code == EXPR_CONST;
}

/* Two comparisons can share a predicate only if this is the same for both. `right` may be null. */
static inline uint32_t value_shape(const struct value *left, const struct value *right) {
  return (fact_is_constant(left->fact) ? 0 : left->shape) + (right ? value_shape(right, NULL) : 0);
}

/* The general register that has longest had `value` in its low bits in front of `position`, among
 * those whose definitions have been numbered; or NO_REGISTER. Before allocation it is a pseudo. */
reg_id value_holder(struct values *values, const struct insn *position, const struct value *value);

#endif
