/* Finds the described instructions that GCC would print for an insn. */
#ifndef ISAOPT_GCC_IDENTIFY_H
#define ISAOPT_GCC_IDENTIFY_H

#include "gcc/pass-context.h"

enum identity_kind {
  IDENTITY_KNOWN,      /* Every instruction is described. There may be none. */
  IDENTITY_MUST_SPLIT, /* GCC will replace the insn with others. */
  IDENTITY_UNKNOWN,
};

constexpr unsigned IDENTITY_MAX_INSTRUCTIONS = 6;

struct identity {
  identity_kind kind;
  bool fits; /* It is known, and every number fits its operand. */
  unsigned count;
  desc_match instructions[IDENTITY_MAX_INSTRUCTIONS];
  const char *text; /* The assembly, or null. Good until the next insn is identified. */
};

/* The insn need not be in the chain. One that has a pseudo, or does not meet its constraints, is
 * unknown; so is an asm, unless is_own_asm. Overwrites `recog_data`. */
identity identify(const pass_context &context, rtx_insn *insn);

#endif
