/* Offers insns to peepholes: all of them once, and then those that edits have touched. */
#ifndef ISAOPT_PASSES_SWEEP_H
#define ISAOPT_PASSES_SWEEP_H

#include "passes/peephole.h"

struct sweep {
  unsigned pass; /* One bit of enum option_pass. */
  /* In the order in which they are tried, up to a null. */
  const struct peephole *const *peepholes;
  const char *unread_result; /* The rewrite that removes the insns that edits leave unread. */
};

void sweep_function(struct editor *editor, const struct sweep *sweep);

#endif
