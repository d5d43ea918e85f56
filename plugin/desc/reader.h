/* What the readers of the statements share. Each returns false once it has worded an error. */
#ifndef ISAOPT_DESC_READER_H
#define ISAOPT_DESC_READER_H

#include "desc/line.h"
#include "desc/store.h"

struct words {
  char *const *at;
  unsigned count;
};

struct reader {
  struct desc *desc;
  struct scanner scanner;
  /* A user may have taken instructions out of the set that this file was written for. */
  bool skips_unknown_insns;
  bool requires_for;
  /* The last timing that the present statement changed, and what it became. */
  const struct desc_timing *timing_before, *timing_after;
};

#define READER_FAIL(reader, ...) SCANNER_FAIL(&(reader)->scanner, __VA_ARGS__)

/* Everything after the header. `*saw_end` tells whether the file is whole. */
bool read_statements(struct reader *reader, bool *saw_end);

/* Statements that stand alone. `words` follow the keyword. */
bool read_registers(struct reader *reader, struct words words);
bool read_insn(struct reader *reader, struct words words);
bool read_alias(struct reader *reader, struct words words);
bool read_remove(struct reader *reader, struct words words);
bool read_pipeline(struct reader *reader, struct words words);
bool read_unit(struct reader *reader, struct words words);
bool read_bypasses(struct reader *reader, struct words words);
bool read_fuse(struct reader *reader, struct words words);

/* Statements that apply to each instruction named after `for`. */
bool apply_set(struct reader *reader, struct words words, struct desc_insn *insn);
bool apply_meaning(struct reader *reader, struct words words, struct desc_insn *insn);
bool apply_timing(struct reader *reader, struct words words, struct desc_insn *insn);

bool read_type(struct reader *reader, const char *text, const struct desc_type **type);

/* As scan_operand, among the operands of `insn`. */
int scan_insn_operand(const char **text, const struct desc_insn *insn);

/* Adds a way to write `mnemonic`, and gives the name as it is kept. Null on an error. */
const char *add_form(struct reader *reader, const char *mnemonic, struct form *form);

/* The forms of a mnemonic: null, without an error, for an unknown one that is to be skipped. */
bool find_forms(struct reader *reader, const char *mnemonic, struct form **forms);

/* The text after "KEY=", or null if `word` has another key. */
const char *value_of(const char *word, const char *key);

/* The place of `word` among `words`, or their count. */
unsigned find_word(struct words words, const char *word);

/* The place of `length` bytes of `text` in a list that ends with a null, or -1. */
int find_choice(const char *const *choices, const char *text, size_t length);

bool read_choice(struct reader *reader, const char *const *choices, const char *text, size_t length,
                 int *choice);
bool read_number(struct reader *reader, const char *text, size_t length, int min, int max,
                 int *value);
bool read_unsigned(struct reader *reader, const char *text, int min, int max, unsigned *value);

#endif
