/* Compute an index at the width of an address, where its arithmetic is known not to overflow.
 *
 *   before:  lwz   r9,0(r3)            after:  lwa   r9,0(r3)
 *            addi  r9,r9,1                     addi  r9,r9,1
 *            extsw r9,r9
 *
 * That is known only until GCC's RTL passes begin. What this leaves them wraps like any other RTL,
 * so they may reuse and speculate it. Other extensions wait for the combiner, which makes many of
 * them free. */
#include "passes/extend/indices.h"

#include "passes/extend/trim.h"
#include "support/arena.h"

/* Twice round, for what a loop carries back. */
static bool *find_dependent_registers(const struct graph *graph) {
  bool *depends = ARENA_NEW(graph->arena, bool, graph->register_count);
  for (unsigned b = 0; b < 2 * graph->block_count; b++) {
    for (const struct insn *insn = graph->blocks[b % graph->block_count]->first; insn;
         insn = insn->next) {
      const struct effect *set = insn_single_set(insn);
      if (!set || register_is_hard(set->target->reg))
        continue;
      depends[set->target->reg] |= insn->never_overflows;
      for (unsigned i = 0; i < insn->read_count && !insn->access_count; i++)
        depends[set->target->reg] |= depends[insn->reads[i]];
    }
  }
  return depends;
}

static bool extends_word(const struct insn *insn, const bool *depends) {
  const struct effect *set = insn_single_set(insn);
  if (!set || (set->value->code != EXPR_SIGN_EXTEND && set->value->code != EXPR_ZERO_EXTEND))
    return false;
  const struct expr *source = set->value->operand[0];
  return source->code == EXPR_REG && source->width == 32 && depends[source->reg];
}

void widen_indices(struct editor *editor) {
  const struct graph *graph = editor->graph;
  const bool *depends = find_dependent_registers(graph);
  struct insn **extensions = NULL;
  unsigned count = 0;
  for (unsigned b = 0; b < graph->block_count; b++)
    for (struct insn *insn = graph->blocks[b]->first; insn; insn = insn->next)
      if (extends_word(insn, depends))
        ARENA_APPEND(graph->arena, extensions, count) = insn;
  facts_keep_values(editor->facts, count);
  /* A web that one extension has paid for may serve those that were met before it. */
  for (unsigned round = 0; round < 2 && (!round || editor->edit_count); round++)
    for (unsigned i = 0; i < count; i++)
      if (extensions[i]->block)
        remove_trim(editor, extensions[i]);
}
