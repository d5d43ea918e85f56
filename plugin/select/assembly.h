/* The described instructions that the compiler prints for an insn. */
#ifndef ISAOPT_SELECT_ASSEMBLY_H
#define ISAOPT_SELECT_ASSEMBLY_H

#include "desc/desc.h"
#include "ir/host.h"

enum { ASSEMBLY_LIMIT = 6 };

/* What an insn takes on the tuned CPU, summed over its instructions. */
struct cost {
  unsigned instructions, slots, latency, bytes;
};

struct assembly {
  bool is_known; /* Every instruction is described. There may be none. */
  bool fits;     /* It is known, and every number fits its operand. */
  unsigned count;
  const struct desc_insn *records[ASSEMBLY_LIMIT];
  struct cost cost; /* The least that it can be, if it is not known. */
  int tied;         /* Which read must share the result's register, or -1. */
  /* For the insn's first reads and writes: their numbers in the timing of its first instruction,
   * and of its last; or -1. */
  int8_t read_operands[PRINTED_REGISTERS], write_operands[PRINTED_REGISTERS];
};

/* All that is learnt by printing an insn. */
struct identity {
  struct assembly assembly;
  struct printing printing;
  struct desc_match matches[ASSEMBLY_LIMIT];
  const char *text, *lines[ASSEMBLY_LIMIT]; /* Good until the next insn is printed. */
  /* The hard registers that it may write beyond those that it says. If it is not known, that is
   * every scratch register. */
  uint64_t hidden_writes;
};

void identify(struct identity *found, const struct desc *desc, const struct graph *graph,
              struct host *host, const struct insn *insn);

/* False if the description shows that the instruction computes something else than the insn says.
 * Some of GCC's patterns accept operands that its own passes never give them, and print them
 * wrongly. */
bool identity_agrees(const struct identity *found, const struct insn *insn);

/* 0 if the effects hold a symbol or a reshaped access, whose answer is its own. */
uint64_t shape_of(const struct graph *graph, uint64_t seed, const struct effect *effects,
                  unsigned count);

static inline const struct desc_insn *sole_record(const struct assembly *assembly) {
  return assembly->count == 1 ? assembly->records[0] : NULL;
}

/* Skips blanks, labels, directives and comments. Gives the end of the text if no more is left. */
const char *next_instruction(const char *text);

#endif
