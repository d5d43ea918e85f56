/* Remove a frame that nothing uses any more.
 *
 *   before:  ldgr f0,r15                after:  ...
 *            lay  r15,-168(r15)                 br   r14
 *            ...
 *            lgdr r15,f0
 *            br   r14
 *
 * Safe when only the prologue and the epilogues name the stack pointer, and those insns do nothing
 * for any other register. */
#include "passes/registers/frame.h"

#include "support/bits.h"

const char UNUSED_FRAME[] = "registers.unused-frame";

static bool serves_only_frame(const struct graph *graph, const struct insn *insn) {
  for (unsigned i = 0; i < insn->read_count + insn->write_count; i++) {
    const reg_id reg = insn_register(insn, i);
    const enum register_kind kind = graph->registers[reg].kind;
    const bool is_spare = register_is_hard(reg) && graph->scratch_registers & single_bit(reg) &&
                          graph->registers[reg].bank == BANK_OTHER;
    const bool is_dead_flags =
        kind == REGISTER_FLAGS && i >= insn->read_count && !live_after(insn, reg);
    if (reg != graph->stack_pointer && kind != REGISTER_SLOT && !is_spare && !is_dead_flags)
      return false;
  }
  return insn->traits & (TRAIT_FRAME_CODE | TRAIT_FRAME_RELATED) && !insn->ends_block &&
         !insn->is_call;
}

void remove_unused_frame(struct editor *editor) {
  struct graph *graph = editor->graph;
  struct edit edit = edit_begin(graph);
  edit.removes_frame = true;
  uint64_t of_frame = 0, of_rest = 0;
  for (unsigned b = 0; b < graph->block_count; b++) {
    for (struct insn *insn = graph->blocks[b]->first; insn; insn = insn->next) {
      const uint64_t named = hard_registers_of(insn->reads, insn->read_count) |
                             (insn->origin ? insn_hard_writes(insn) : 0);
      if (!insn->origin || !(named & single_bit(graph->stack_pointer))) {
        of_rest |= named;
        continue;
      }
      if (!serves_only_frame(graph, insn))
        return;
      of_frame |= named & ~single_bit(graph->stack_pointer) & ~single_bit(graph->result_flags);
      edit_take(&edit, insn);
    }
  }
  if (!(of_frame & of_rest))
    editor_commit(editor, &edit, UNUSED_FRAME);
}
