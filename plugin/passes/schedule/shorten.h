/* The ways to shorten a chain of dependences. shorten.c offers each the insns on a critical path,
 * and keeps the edit if the run then takes fewer cycles. */
#ifndef ISAOPT_PASSES_SCHEDULE_SHORTEN_H
#define ISAOPT_PASSES_SCHEDULE_SHORTEN_H

#include "passes/schedule/scheduler.h"

struct shortcut {
  const char *rewrite;
  /* A quick test. `insn` has a single set, of a general register. */
  bool (*suits)(struct scheduler *scheduler, struct insn *insn, const struct effect *set);
  /* Moves nothing out of the run, which ends with `last`, and makes it no longer. */
  void (*propose)(struct editor *editor, struct edit *edit, struct insn *insn,
                  const struct insn *last);
};

extern const struct shortcut shortcut_bypass, shortcut_reassociate, shortcut_whole_write;

static inline bool is_register_or_constant(const struct expr *expr) {
  return expr->code == EXPR_REG || expr->code == EXPR_CONST;
}

/* Whether it may be selected afresh. */
static inline bool is_rewritable(const struct insn *insn) {
  return !insn->opaque && !(insn->traits & (TRAIT_FRAME_CODE | TRAIT_READS_POOL));
}

/* The first insn of the block that reads the result, unless a call comes first; or null. */
struct insn *first_reader(const struct insn *insn, reg_id reg);
/* Whether an insn strictly between the two overwrites something that the first reads. */
bool inputs_change(const struct insn *insn, const struct insn *later);

#endif
