/* Which registers new code may touch, beyond what its values require. */
#include "edit/editor.h"
#include "support/bits.h"

static bool is_allocatable_hard(const struct graph *graph, reg_id reg) {
  return register_is_hard(reg) && graph->registers[reg].kind == REGISTER_GENERAL;
}

bool editor_may_read(const struct editor *editor, const struct insn *position, reg_id reg) {
  return editor->graph->stage == STAGE_LATE || !is_allocatable_hard(editor->graph, reg) ||
         live_before(position, reg);
}

static bool writes_plainly(const struct block *block, reg_id reg) {
  for (const struct insn *insn = block->first; insn; insn = insn->next)
    if (!insn->opaque && insn_writes(insn, reg))
      return true;
  return false;
}

/* A register that the caller keeps may look dead on a path that never returns, where only the
 * unwinder wants it. That the block, or the only one before it, writes it already shows that it has
 * been saved. */
bool editor_may_write(const struct editor *editor, const struct block *block, reg_id reg) {
  const struct graph *graph = editor->graph;
  if (!register_is_hard(reg))
    return true;
  if (graph->scratch_registers & single_bit(reg) &&
      (graph->stage == STAGE_LATE || !is_allocatable_hard(graph, reg)))
    return true;
  const bool inherits = graph->stage == STAGE_LATE && block->predecessor_count == 1;
  return writes_plainly(block, reg) ||
         (inherits && writes_plainly(block->predecessors[0]->from, reg));
}

reg_id editor_scratch(struct editor *editor, const struct insn *first, const struct insn *last,
                      unsigned width, uint64_t avoid) {
  const struct graph *graph = editor->graph;
  if (graph->stage == STAGE_EARLY)
    return editor->host->new_pseudo(editor->host, REGISTER_GENERAL, width);
  /* From the top, since register 0 cannot hold an address on either machine. */
  for (reg_id reg = HARD_REGISTER_LIMIT; reg--;)
    if (graph->scratch_registers & ~avoid & single_bit(reg) && is_allocatable_hard(graph, reg) &&
        !live_before(first, reg) &&
        (first == last || !(insn_writes(first, reg) || written_between(first, last, reg))))
      return reg;
  return NO_REGISTER;
}
