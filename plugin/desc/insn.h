/* An instruction and its operands. */
#ifndef ISAOPT_DESC_INSN_H
#define ISAOPT_DESC_INSN_H

#include <stdbool.h>
#include <stdint.h>

enum { DESC_MAX_OPERANDS = 8 };

enum desc_operand_kind {
  DESC_REGISTER,
  DESC_IMMEDIATE,
  DESC_ADDRESS, /* D(B), D(X,B) or D(L,B), as one operand. The range is that of D. */
  DESC_LABEL,
};

struct desc_type {
  const char *name; /* A register class ("gprc", "gr64"), or a range ("u6", "s14*4"). */
  enum desc_operand_kind kind;
  int64_t min, max;
  unsigned scale; /* Values are multiples of this. */
  unsigned parts; /* How many items an address may have in its parentheses. */
};

struct desc_operand {
  const char *name;
  const struct desc_type *type;
  /* Its place among the operands that are written, and among the registers and addresses that are
   * read; -1 if it is not one. An update form writes its address. */
  int8_t result, read;
};

/* What an instruction does to CR0, a named CR field, or z's condition code. The condition is
 * numbered as on z; POWER's EQ, LT and GT are 0, 1 and 2. */
enum desc_flags_kind {
  DESC_FLAGS_UNTOUCHED,
  DESC_FLAGS_UNKNOWN,
  DESC_FLAGS_COMPARE_SIGNED,   /* 0 equal, 1 low, 2 high. */
  DESC_FLAGS_COMPARE_UNSIGNED, /* Likewise. */
  DESC_FLAGS_RESULT_SIGN,      /* 0 zero, 1 negative, 2 positive. */
  DESC_FLAGS_RESULT_OVERFLOW,  /* Likewise, but 3 on signed overflow. */
  DESC_FLAGS_RESULT_ZERO,      /* 0 zero, 1 not. */
  DESC_FLAGS_SELECTED_ZERO,    /* Likewise, of the rotate's mask or the written bits alone. */
  DESC_FLAGS_LOGICAL_ADD,      /* Bit 0: not zero. Bit 1: carry. */
  DESC_FLAGS_LOGICAL_SUBTRACT, /* Bit 0: not zero. Bit 1: no borrow. */
  DESC_FLAGS_TEST_MASK,        /* 0 all zeros, 3 all ones; mixed: 1, or 2 if the leftmost is one. */
  DESC_FLAGS_TEST_MASK_BYTE,   /* Likewise, but mixed is always 1. */
};

struct desc_flags {
  enum desc_flags_kind kind;
  /* The low bits that are judged. A POWER record form has 64; in 32-bit mode it judges 32. */
  unsigned width;
};

enum desc_property {
  DESC_LOADS = 1 << 0,
  DESC_STORES = 1 << 1,
  DESC_BRANCHES = 1 << 2,
  DESC_CALLS = 1 << 3,
  DESC_READS_FLAGS = 1 << 4,
  DESC_READS_CARRY = 1 << 5, /* POWER's CA. */
  DESC_SETS_CARRY = 1 << 6,
};

/* What an instruction writes or reads beyond its operands and properties. desc/footprint.h works
 * these out for a line of assembly. */
enum desc_place {
  DESC_PLACE_R0 = 1 << 0,
  DESC_PLACE_R1 = 1 << 1,
  DESC_PLACE_R2 = 1 << 2,
  DESC_PLACE_RANGE = 1 << 3,       /* The registers of a load or store multiple. */
  DESC_PLACE_ODD_PARTNER = 1 << 4, /* The odd register of the second operand's pair. */
  DESC_PLACE_CR1 = 1 << 5,
  DESC_PLACE_CR = 1 << 6,
  DESC_PLACE_MASKED_CR = 1 << 7, /* The fields that the immediate selects. */
  DESC_PLACE_CTR = 1 << 8,
  DESC_PLACE_LR = 1 << 9,
  DESC_PLACE_SPR = 1 << 10,   /* The special register that the immediate numbers. */
  DESC_PLACE_BO = 1 << 11,    /* CTR, if the branch's options count it down. */
  DESC_PLACE_FIRST = 1 << 12, /* The first operand, where the records mistake its role. */
  DESC_PLACE_BASE = 1 << 13,  /* The base of its address, likewise. */
  DESC_PLACE_ANY = 1 << 14,
};

struct desc_meaning;
struct desc_timing;

struct desc_insn {
  const char *mnemonic;                /* Lower case. */
  const char *record;                  /* LLVM's name for it. */
  const char *facility;                /* Names joined by commas; null if unknown. */
  const struct desc_operand *operands; /* In the order of the assembly. */
  unsigned operand_count;
  unsigned bytes;
  unsigned properties;                      /* Of enum desc_property. */
  unsigned implicit_writes, implicit_reads; /* Of enum desc_place. */
  struct desc_flags flags;
  const struct desc_insn *record_form, *plain_form; /* "add." and "add"; null without a twin. */
  const struct desc_meaning *meaning;               /* A list; null if none is known. */
  const struct desc_timing *timing;                 /* Never null: see `is_modelled`. */
};

static inline bool desc_type_holds(const struct desc_type *type, int64_t value) {
  return value >= type->min && value <= type->max && value % (int64_t)type->scale == 0;
}

#endif
