/* A machine description: one instruction set and, if it is known, one CPU's model.
 * doc/descriptions.md gives the text form. A loaded description never changes. */
#ifndef ISAOPT_DESC_DESC_H
#define ISAOPT_DESC_DESC_H

#include "desc/cpu.h"
#include "desc/insn.h"
#include "desc/meaning.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct desc;

/* "FILE:LINE: cause". It may hold a user's text, so never pass it as a format. */
struct desc_error {
  char message[1024];
};

struct desc_request {
  const char *isa;          /* "power", "z" or "wasm". */
  const char *cpu;          /* As in -mtune. Null or unknown: no model, and default costs. */
  const char *const *paths; /* The files of desc=FILE, which override the built-in ones. */
  size_t path_count;
};

/* Null, with `error` filled, if a file is bad. */
struct desc *desc_load(const struct desc_request *request, struct desc_error *error);
void desc_free(struct desc *desc);

const char *desc_isa(const struct desc *desc);

/* The files that were read, in order; null past the last. */
const char *desc_file_at(const struct desc *desc, size_t index);

/* Null if the CPU has no model. */
const struct desc_cpu *desc_cpu(const struct desc *desc);

/* Every instruction, aliases apart, in the order of the file. */
size_t desc_insn_count(const struct desc *desc);
const struct desc_insn *desc_insn_at(const struct desc *desc, size_t index);

/* The instruction that a mnemonic or an alias names, or null. */
const struct desc_insn *desc_find(const struct desc *desc, const char *mnemonic);

/* One line of assembly, in terms of the real instruction. */
struct desc_match {
  const struct desc_insn *insn; /* Null if there is none, or the operands are of another shape. */
  bool fits;                    /* Every number fits its operand. Symbols are taken to fit. */
  unsigned known;               /* Bit N: values[N] is a number, not a symbol. */
  /* Register numbers, immediates and displacements, by operand. */
  int64_t values[DESC_MAX_OPERANDS];
  /* The registers in an address's parentheses: -1 if absent. */
  int base, index;
};

/* Reads up to the end of `text`, a newline, ';' or '#'. Leading blanks and a branch hint ("beq+")
 * are skipped. Allocates nothing. */
struct desc_match desc_identify(const struct desc *desc, const char *text);

/* Whether the CPU runs `second` as one with `first`, when it comes next and reads its result. */
bool desc_fuses(const struct desc *desc, const struct desc_insn *first,
                const struct desc_insn *second);

#endif
