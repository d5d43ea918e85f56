/* Copies the block that another goes onward to: its tail. Where the way in decides the tail's
 * branch, the copy goes without that, and without its compare.
 *
 *   before:  li r9,0          after:  li r9,0
 *            b test                   b body
 *      test: cmpwi r9,8
 *            blt body */
#ifndef ISAOPT_PASSES_LOOP_TAILS_H
#define ISAOPT_PASSES_LOOP_TAILS_H

#include "passes/loop/draft.h"

bool may_copy_tail(struct editor *editor, const struct draft_block *block);
bool decides_tail(const struct draft_block *block);
/* Fills in `copy`, which falls into nothing, and takes from the tail the executions that come from
 * `block`. That is left for the caller to lead into the copy. */
void copy_tail(struct draft_block *block, struct draft_block *copy);

/* Walks the insns of a block that are not left out: from null, and up to null. */
struct insn *next_kept_insn(const struct draft_block *block, const struct insn *insn);
/* In instructions. */
int block_size(struct editor *editor, const struct draft_block *block);

#endif
