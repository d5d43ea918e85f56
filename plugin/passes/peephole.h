/* A rewrite that starts from one insn. doc/architecture.md shows how to add one. */
#ifndef ISAOPT_PASSES_PEEPHOLE_H
#define ISAOPT_PASSES_PEEPHOLE_H

#include "edit/editor.h"

enum { PEEPHOLE_MAX_REWRITES = 8 };

#define OPERATOR(name) (UINT64_C(1) << EXPR_##name)
#define ANY_OPERATOR UINT64_MAX
#define ANY_CONDITION (UINT64_MAX << EXPR_EQ)

/* passes/PASS/NAME.c defines one, as PASS_NAME. */
struct peephole {
  /* The names that its edits have in remarks and reports. */
  const char *rewrites[PEEPHOLE_MAX_REWRITES];
  /* It is offered the insns that have one of these at the root of a value. */
  uint64_t operators;
  bool needs_allocation; /* It runs only at STAGE_LATE. */
  /* Says whether it committed an edit. */
  bool (*apply)(struct editor *editor, struct insn *insn);
};

#endif
