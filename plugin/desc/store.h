/* The inside of a description, for this folder alone. */
#ifndef ISAOPT_DESC_STORE_H
#define ISAOPT_DESC_STORE_H

#include "desc/desc.h"
#include "desc/formula.h"

enum { TABLE_BUCKETS = 4096, MAX_BYPASSES = 32 };

struct stored_insn {
  struct desc_insn insn;              /* First, so that pointers to the two convert. */
  uint64_t fuses_first, fuses_second; /* Bit N: it is on that side of `fuse` number N. */
  bool is_removed;
};

/* One way to write an instruction: as itself, or through an alias. */
struct form {
  struct stored_insn *target;
  unsigned operand_count;
  const struct formula *arguments; /* The target's operands from ours; null for itself. */
  unsigned literals;               /* Bit N: operand N must be literal_values[N]. */
  const int64_t *literal_values;
  struct form *next;
};

/* Mnemonics and types share one table. Names are kept in lower case. */
struct symbol {
  const char *name;
  struct form *forms;
  const struct desc_type *type;
  struct symbol *next;
};

struct desc {
  struct arena *arena;
  const char *isa;
  const char **files;
  size_t file_count;
  struct stored_insn **insns;
  size_t insn_count;
  struct stored_insn nothing;
  struct symbol *table[TABLE_BUCKETS];
  size_t symbol_count;

  struct desc_cpu cpu; /* Its name is null without a model. */
  struct desc_unit units[DESC_MAX_UNITS];
  const char *bypasses[MAX_BYPASSES];
  unsigned bypass_count, fusion_count;
  struct desc_timing plain_timing, load_timing;
};

/* An empty description. */
struct desc *desc_create(void);

struct symbol *desc_symbol(const struct desc *desc, const char *name, size_t length);

/* Finds the symbol or adds it. */
struct symbol *desc_intern(struct desc *desc, const char *name);

/* Drops what was removed, pairs the record forms and fills in the default costs. */
void desc_finish(struct desc *desc);

#endif
