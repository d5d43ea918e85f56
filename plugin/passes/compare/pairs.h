/* Operations on two words at once, and where their values are best kept. */
#ifndef ISAOPT_PASSES_COMPARE_PAIRS_H
#define ISAOPT_PASSES_COMPARE_PAIRS_H

#include "edit/editor.h"

/* A sum, a difference or logic. The low word comes first. */
struct pair_operation {
  const struct expr *values[2];
  const struct expr *pair, *places[2]; /* What it sets, or else where it stores. */
};

bool pair_operation_find(const struct graph *graph, const struct insn *insn,
                         struct pair_operation *found);

/* Whether the pairs of the insn, and all that are linked to them, belong in general registers. To
 * split only some of a web's operations would add ways to and from the vector unit. */
bool pair_web_wants_words(struct editor *editor, const struct insn *insn);

#endif
