/* What the parts of the importer share. */
#ifndef ISAOPT_TOOL_IMPORT_IMPORTER_H
#define ISAOPT_TOOL_IMPORT_IMPORTER_H

#include "desc/desc.h"
#include "tool/import/records.h"

#include <stdio.h>

struct target {
  const char *llvm_name, *isa;
  const char *flags_register; /* The one that record forms, or all instructions, set. */
  bool words_keep_upper_half;
  const char *only_file; /* If not null, only the records of this file are read. */
};

/* An assembly string, split. An operand is "$name" or a literal. */
struct syntax {
  const char *mnemonic;
  const char *operands[DESC_MAX_OPERANDS];
  unsigned count;
};

struct import_operand {
  const char *name, *type;
  const char *label;  /* In the record's operand lists; both halves of a pair share it. */
  const char *tied;   /* The label of the operand that is tied to it, or "". */
  const json_t *kind; /* The record of its type. */
  bool is_register;
  int definition;        /* Its place among the record's results, or -1. */
  int use, use_position; /* Its place among the registers read, and among all operands, or -1. */
};

struct import_insn {
  const json_t *record;
  const char *mnemonic;
  struct import_operand operands[DESC_MAX_OPERANDS];
  unsigned operand_count;
  unsigned definition_count;
  bool is_first_form;
};

struct importer {
  struct arena *arena;
  const json_t *root;
  const struct target *target;
  struct import_insn *insns; /* By mnemonic. */
  size_t insn_count;
  json_t *namesakes;   /* For each mnemonic, the names of all records that print it. */
  const char *failure; /* The first fault found in the records. */
};

__attribute__((format(printf, 2, 3))) const char *format_text(const struct importer *importer,
                                                              const char *format, ...);

/* Keeps the first fault, and returns false. */
bool import_fail(struct importer *importer, const json_t *record, const char *cause);

/* Collects `name` under `statement`, to be printed as `statement for names`. */
void group_add(json_t *groups, const char *statement, const char *name);
void groups_print(FILE *out, json_t *groups);
void print_wrapped(FILE *out, const char *head, const json_t *words);

bool parse_syntax(const struct importer *importer, const char *text, struct syntax *syntax);
bool parse_insn(struct importer *importer, const json_t *record, struct import_insn *insn);

/* The label that the record's constraints tie to `label`, or "". */
const char *tied_label(const struct importer *importer, const json_t *record, const char *label);

/* Whether the record is a real instruction's spelling with its condition filled in, like `jne`. */
bool is_conditional_spelling(const json_t *record);

/* Hints, as in `beq+`, are left out: identifying a line skips them. */
bool has_branch_hint(const char *mnemonic);

void collect_insns(struct importer *importer);
const struct import_insn *find_insn(const struct importer *importer, const char *mnemonic,
                                    int operand_count);
void print_insns(struct importer *importer, FILE *out);
void print_aliases(struct importer *importer, FILE *out);

/* The bits of the general register that the operand names, or 0. */
unsigned register_bits(const struct import_operand *operand);

/* From the record's pattern: the `meaning` statement and the value of flags=, or null. */
const char *pattern_meaning(const struct importer *importer, const struct import_insn *insn);
const char *pattern_flags(const struct importer *importer, const struct import_insn *insn);

/* The part of a CPU's file that follows `pipeline`. */
void print_itineraries(struct importer *importer, const json_t *itineraries, FILE *out);
void print_instrw_model(struct importer *importer, const json_t *record, FILE *out);

/* A timing's lists, which both kinds of model fill by the record's own numbering. */
struct import_timing {
  int latency[DESC_MAX_RESULTS], other_latency;
  const char *bypass_out[DESC_MAX_RESULTS];
  int advance[DESC_MAX_READS];
  const char *bypass_in[DESC_MAX_READS];
  unsigned result_count, read_count;
  int micro_ops;
  bool begins_group, ends_group;
  const char *uses;
};

const char *timing_statement(const struct importer *importer, struct import_timing *timing);

/* `list`, `separator` and `item`; or `item` alone if the list is null. */
const char *join_text(const struct importer *importer, const char *list, const char *separator,
                      const char *item);

#endif
