#include "passes/registers/recolour.h"

#include "edit/readers.h"
#include "edit/rename.h"
#include "support/bits.h"

static reg_id new_name(const struct renaming *renamings, unsigned count, reg_id reg,
                       bool is_written) {
  for (unsigned i = 0; i < count; i++)
    if (renamings[i].from == reg && (is_written ? renamings[i].in_writes : renamings[i].in_reads))
      return renamings[i].to;
  return reg;
}

static void rename_member(struct editor *editor, struct edit *edit, struct insn *insn,
                          const struct recolouring *moves, unsigned move_count, unsigned owner) {
  struct renaming renamings[MAX_RECOLOURED];
  unsigned count = 0;
  for (unsigned i = 0; i < move_count; i++) {
    const struct web_member *member = web_member_of(moves[i].web, insn);
    if (member && i < owner)
      return; /* It has had its turn. */
    if (member)
      renamings[count++] =
          (struct renaming){moves[i].web->reg, moves[i].to, member->reads, member->writes};
  }
  const struct effect *move = insn_move(insn);
  if (move && new_name(renamings, count, move->target->reg, true) ==
                  new_name(renamings, count, move->value->reg, false))
    edit_remove(edit, insn);
  else
    edit_replace(edit, insn, select_renamed(editor, insn, renamings, count));
}

static bool is_vacated(const struct recolouring *moves, unsigned count, const struct block *block,
                       reg_id reg) {
  for (unsigned i = 0; i < count; i++)
    for (unsigned b = 0; moves[i].web->reg == reg && b < moves[i].web->blocks.count; b++)
      if (moves[i].web->blocks.items[b] == block)
        return true;
  return false;
}

struct edit edit_recolouring(struct editor *editor, const struct recolouring *moves,
                             unsigned count) {
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = edit.recolours = true;
  for (unsigned i = 0; i < count; i++)
    edit.repurposed |= hard_registers_of((reg_id[]){moves[i].web->reg, moves[i].to}, 2);
  for (unsigned i = 0; i < count; i++)
    for (unsigned m = 0; m < moves[i].web->members.count && !edit.failed; m++)
      rename_member(editor, &edit, moves[i].web->members.items[m].insn, moves, count, i);
  for (unsigned i = 0; i < count && !edit.failed; i++) {
    const struct web *web = moves[i].web;
    for (unsigned b = 0; b < web->blocks.count; b++) {
      struct block *block = web->blocks.items[b];
      relate_demanded(&edit, block, moves[i].to, web->reg);
      if (!is_vacated(moves, count, block, moves[i].to))
        relate_demanded(&edit, block, moves[i].to, moves[i].to);
    }
  }
  return edit;
}

/* One that a member copies to or from saves that copy. Preserved ones are left for the values that
 * live across calls, and one that cannot hold an address comes last. */
reg_id choose_register(const struct graph *graph, const struct web *web, uint64_t avoid) {
  uint64_t choices = web->free & ~avoid & ~(register_is_hard(web->reg) ? single_bit(web->reg) : 0);
  uint64_t partners = 0;
  for (unsigned i = 0; i < web->members.count; i++) {
    const struct insn *insn = web->members.items[i].insn;
    if (insn_move(insn))
      partners |= hard_registers_of(insn->reads, insn->read_count) | insn_hard_writes(insn);
  }
  const uint64_t preferences[] = {partners, graph->base_registers, graph->scratch_registers};
  for (size_t i = 0; i < COUNT_OF(preferences); i++)
    choices = choices & preferences[i] ? choices & preferences[i] : choices;
  return choices ? trailing_zeros(choices) : NO_REGISTER;
}
