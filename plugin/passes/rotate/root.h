/* What the peepholes share that select trees of rotates afresh. */
#ifndef ISAOPT_PASSES_ROTATE_ROOT_H
#define ISAOPT_PASSES_ROTATE_ROOT_H

#include "passes/peephole.h"
#include "passes/rotate/tree.h"

#define TREE_OPERATORS                                                                             \
  (OPERATOR(REG) | OPERATOR(BSWAP) | OPERATOR(ZERO_EXTEND) | OPERATOR(SIGN_EXTEND) |               \
   OPERATOR(TRUNCATE) | OPERATOR(PLUS) | OPERATOR(AND) | OPERATOR(IOR) | OPERATOR(XOR) |           \
   OPERATOR(ASHIFT) | OPERATOR(LSHIFTRT) | OPERATOR(ASHIFTRT) | OPERATOR(ROTATE) |                 \
   OPERATOR(ZERO_EXTRACT) | OPERATOR(SIGN_EXTRACT) | OPERATOR(INSERT))

/* The allocator removes nearly all copies. */
static inline bool is_free_copy(const struct editor *editor, const struct insn *insn) {
  return editor->graph->stage == STAGE_EARLY && insn_copy_source(insn) != NO_REGISTER;
}

static inline bool may_be_root(const struct editor *editor, const struct insn *insn) {
  return insn->read_count && !is_free_copy(editor, insn) && moves_bits(editor, insn);
}

/* Both are large, and need not be cleared. The caller says what the tree is to trust. */
void tree_begin(struct tree *tree, struct search *search, struct editor *editor);
/* What the members that die cost, in the units of the search. */
unsigned tree_dying_cost(const struct tree *tree);
/* The cheapest plan for a grown tree that costs less than `limit`, or null. */
const struct plan *tree_plan(struct tree *tree, unsigned limit);

#endif
