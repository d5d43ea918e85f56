/* What an instruction computes, and a pure evaluator of it. */
#ifndef ISAOPT_DESC_MEANING_H
#define ISAOPT_DESC_MEANING_H

#include "desc/insn.h"

#include <stdbool.h>
#include <stdint.h>

enum { DESC_NO_OPERAND = -1, DESC_MEMORY = -2 };

/* constant + scale * (the low `bits` of an operand, extended). So 63-SH has a scale of -1, and an
 * immediate shifted left by 16 one of 65536. An address operand stands for the address itself, as
 * in z's shift counts; DESC_MEMORY stands for the `bits` that are loaded. */
struct desc_term {
  int operand;   /* An index, DESC_MEMORY, or DESC_NO_OPERAND for a constant. */
  unsigned bits; /* 64 if the operand is taken whole. */
  bool is_signed;
  int64_t scale, constant;
};

enum desc_operation {
  DESC_OP_COPY,               /* a: a register, a whole load, or an immediate. */
  DESC_OP_EXTEND,             /* a, from a.bits to `width`, by a.is_signed. */
  DESC_OP_ROTATE,             /* a rotated left by b, under a mask; see `combine`. */
  DESC_OP_SHIFT_LEFT,         /* a by b. A count of `width` or more shifts everything out. */
  DESC_OP_SHIFT_RIGHT,        /* Likewise. */
  DESC_OP_SHIFT_RIGHT_SIGNED, /* Likewise. */
  DESC_OP_AND,
  DESC_OP_OR,
  DESC_OP_XOR,
  DESC_OP_AND_NOT, /* a & ~b */
  DESC_OP_OR_NOT,
  DESC_OP_NAND,
  DESC_OP_NOR,
  DESC_OP_XNOR,
  DESC_OP_ADD,
  DESC_OP_SUBTRACT, /* a - b */
  DESC_OP_MULTIPLY,
  DESC_OP_COMPARE,     /* a with b, or a under mask b: only the flags are set. */
  DESC_OP_TRUNCATE,    /* Floating a to an integer, by a.is_signed. Not evaluated. */
  DESC_OP_CONVERT,     /* Integer a to floating. Not evaluated. */
  DESC_OP_RESIZE,      /* Floating a to floating of another width. Not evaluated. */
  DESC_OP_REINTERPRET, /* The bits of a, between integer and floating. */
};

/* Whether the operation reads `b`. */
static inline bool desc_is_binary(enum desc_operation operation) {
  return operation >= DESC_OP_ROTATE && operation <= DESC_OP_COMPARE;
}

/* What a rotate does with the destination's old value. All but the first keep it outside the
 * mask. */
enum desc_combine {
  DESC_COMBINE_ZERO,
  DESC_COMBINE_INSERT,
  DESC_COMBINE_OR,
  DESC_COMBINE_XOR,
  DESC_COMBINE_AND,
};

struct desc_meaning {
  enum desc_operation operation;
  /* The result has this many bits, and zeros above. A rotate of width 32 is the exception: the
   * rotated word fills both halves before the mask applies. */
  unsigned width;
  int destination; /* An operand; DESC_NO_OPERAND for a compare. */
  /* The destination's bits that change. The rest keep their value, as the upper half does in z's
   * word instructions. */
  uint64_t written;
  struct desc_term a, b;

  /* A rotate's mask, both ends included, where 0 is the most significant of 64 bits. It wraps
   * round when begin > end. */
  struct desc_term begin, end;
  enum desc_combine combine;

  /* The meaning holds only if (operand & mask) == value, as with risbg's zero flag. So an encoder
   * ORs `value` into that operand. A mask of 0 always holds. */
  struct {
    int operand;
    uint64_t mask, value;
  } when;
  const struct desc_meaning *next;
};

/* Register contents (the destination's old ones too), immediates and addresses, by operand. */
struct desc_inputs {
  uint64_t operands[DESC_MAX_OPERANDS];
  uint64_t memory; /* The value loaded, in the low bits. */
};

struct desc_outputs {
  uint64_t value; /* The whole destination register. */
  int condition;  /* See enum desc_flags_kind; -1 if untouched or unknown. */
  int carry;      /* POWER's CA in 64-bit mode; -1 if untouched or unknown. */
};

uint64_t desc_term_value(const struct desc_term *term, const struct desc_inputs *inputs);

/* The mask from `begin` to `end`, numbered as in struct desc_meaning. */
uint64_t desc_mask(unsigned begin, unsigned end);

/* False if no meaning of `insn` holds for these inputs, or it is one that is not evaluated. */
bool desc_evaluate(const struct desc_insn *insn, const struct desc_inputs *inputs,
                   struct desc_outputs *outputs);

#endif
