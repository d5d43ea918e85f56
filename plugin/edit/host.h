/* What the passes ask of the compiler. The bridge fills it in. */
#ifndef ISAOPT_EDIT_HOST_H
#define ISAOPT_EDIT_HOST_H

#include "ir/edit.h"

struct desc_inputs;
struct desc_insn;

struct host {
  /* Proposes one insn with these effects, or gives null if the compiler or the description has no
   * such instruction. Implied effects are ignored and clobbers are only a preference: the result
   * has those that the machine needs. It is priced, and lifted from what was really written. */
  struct insn *(*select)(struct host *host, const struct effect *effects, unsigned count);
  /* Proposes the same instruction as `insn`, stating also that it leaves the rest of `reg` as it
   * was; or gives null unless the description says so. The result is an asm, which no pass can
   * reselect, so this is for the last edits of STAGE_LATE. */
  struct insn *(*keeping_upper_bits)(struct host *host, struct insn *insn, reg_id reg);
  /* Proposes a described rotate as an asm, at STAGE_LATE. Register operands are given by id. */
  struct insn *(*select_rotate)(struct host *host, const struct desc_insn *rotate,
                                const struct desc_inputs *operands);
  /* Fills in the cost of an insn of the graph. */
  void (*price)(struct host *host, struct insn *insn);
  /* A fresh pseudo. Only at STAGE_EARLY. */
  reg_id (*new_pseudo)(struct host *host, enum register_kind kind, unsigned width);
  /* Whether an edit may set a pseudo at more than its width. */
  bool (*can_widen)(struct host *host, reg_id pseudo);
  /* A fresh pseudo for flags of one mode. Only at STAGE_EARLY. */
  reg_id (*new_flags)(struct host *host, unsigned flag_mode);
  /* Proposes a form of `insn`, a single set, that also leaves in `flags` how its result compares
   * with zero, where the description has one and the compiler no pattern for it; or gives null.
   * `in_range` says that the insn cannot overflow. */
  struct insn *(*select_flagged)(struct host *host, const struct insn *insn,
                                 const struct expr *flags, bool in_range);
  /* Proposes `branch` with a constant for its condition, or gives null. The graph keeps both
   * edges; the compiler loses one when the passes are done. */
  struct insn *(*select_decided)(struct host *host, const struct insn *branch, bool is_taken);

  /* The rest serve editor_commit alone. */
  bool (*may_edit)(struct host *host);
  /* Changes the compiler's code, whole or not at all. The graph is still as it was. */
  bool (*apply)(struct host *host, const struct edit *edit, const char *rewrite);
  void (*report_refusal)(struct host *host, const struct edit *edit, const char *rewrite,
                         const char *reason);
};

#endif
