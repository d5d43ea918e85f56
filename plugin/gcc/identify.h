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
  /* The assembly, or null, and where each instruction starts in it. Good until the next insn is
   * identified. */
  const char *text, *lines[IDENTITY_MAX_INSTRUCTIONS];
};

/* The insn need not be in the chain. One that has a pseudo, or does not meet its constraints, is
 * unknown; so is an asm, unless is_own_asm. Overwrites `recog_data`. */
identity identify(const struct desc *desc, insn_printer &printer, rtx_insn *insn);

inline identity identify(const pass_context &context, rtx_insn *insn) {
  return identify(context.desc, context.printer, insn);
}

/* price.cc. Before allocation: identifies a twin in which hard registers stand in for the pseudos.
 * The registers `result` and `tied`, unless they are null, share one. */
identity identify_twin(const pass_context &context, const rtx_insn *rtl, const_rtx result,
                       const_rtx tied);

#endif
