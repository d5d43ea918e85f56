/* What the core asks of the compiler. The bridge fills it in, and decides nothing. */
#ifndef ISAOPT_IR_HOST_H
#define ISAOPT_IR_HOST_H

#include "ir/edit.h"
#include "ir/layout.h"

struct desc_insn;

enum { PRINTED_REGISTERS = 8 };

/* Before allocation an insn is printed with hard registers standing in for its pseudos. */
struct printing {
  reg_id result, tied;  /* Unless they are NO_REGISTER, these share one. */
  bool plain_addresses; /* Each address is a register. */
  /* The answer: the numbers in the text of the insn's first reads and writes, or -1. */
  int8_t reads[PRINTED_REGISTERS], writes[PRINTED_REGISTERS];
  unsigned split_bytes; /* The length that the compiler gives an insn that it has yet to split. */
};

struct host {
  /* An insn with these effects, and the clobbers that the machine needs in place of those given. It
   * is lifted from RTL that the compiler has recognised; null if there is none. */
  struct insn *(*build)(struct host *host, const struct effect *effects, unsigned count);
  /* These two give an insn its origin, or say that they cannot. The first is for an instruction
   * that has no pattern: `text` is trusted to have exactly the insn's effects. */
  bool (*build_asm)(struct host *host, struct insn *insn, const char *text);
  bool (*build_renamed)(struct host *host, struct insn *copy);
  /* Lines of assembly, good until the next call; null if they cannot be told. */
  const char *(*print)(struct host *host, const struct insn *insn, struct printing *printing);
  /* Insns that share one print alike, but for their symbols' names; 0 if it has none. Optional. */
  uint64_t (*fingerprint)(struct host *host, const struct insn *insn);
  const char *(*register_name)(struct host *host, reg_id reg);
  /* Whether this CPU has a rotate, or a flag-setting form, that the compiler has no pattern for. */
  bool (*has_instruction)(const struct desc_insn *record);
  const struct desc_insn *(*flag_setting_form)(struct host *host, const struct desc_insn *plain);

  /* By their types and the source's objects alone. `earlier` comes first in the code. */
  bool (*may_alias)(struct host *host, const struct access *earlier, const struct access *later);

  /* Only at STAGE_EARLY: a fresh pseudo; and whether one may be set at more than its width. */
  reg_id (*new_pseudo)(struct host *host, unsigned width, unsigned flag_mode);
  reg_id (*new_pseudo_like)(struct host *host, reg_id pseudo);
  bool (*can_widen)(struct host *host, reg_id pseudo);

  /* The rest serve to commit. The user may limit the number of edits. */
  bool (*may_edit)(struct host *host);
  uint64_t (*edits_left)(struct host *host);
  /* Changes the compiler's code, whole or not at all. The graph is still as it was. */
  bool (*apply)(struct host *host, const struct edit *edit, const char *rewrite);
  void (*report_refusal)(struct host *host, const struct edit *edit, const char *rewrite,
                         const char *reason);
  /* Changes it to a new layout, which cannot fail. With a `refusal`, that is only told of. */
  void (*apply_layout)(struct host *host, const struct code_layout *old,
                       const struct code_layout *next, const char *refusal);

  FILE *dump; /* Or null. */
  bool dumps_details;
};

#endif
