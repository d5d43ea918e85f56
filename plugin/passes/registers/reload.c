/* Drop a reload, or a copy, of what a register still holds on every path.
 *
 *   before:  stg  r3,168(r15)           after:  stg  r3,168(r15)
 *            je   skip                          je   skip
 *            lg   r1,168(r15)                   l    r2,0(r3)
 *            l    r2,0(r1)
 */
#include "edit/holding.h"
#include "passes/peephole.h"
#include "support/bits.h"

enum { SEARCHED_INSNS = 48 };

static const struct expr *slot_in(const struct expr *expr) {
  const struct expr *found = expr_is_slot(expr) ? expr : NULL;
  for (unsigned i = 0; i < expr->operand_count && !found; i++)
    found = slot_in(expr->operand[i]);
  return found;
}

static bool read_holder(struct editor *editor, struct insn *user, const struct expr *value,
                        reg_id reg) {
  struct edit edit = edit_holding(editor, &(struct holding){value, reg, .user = user});
  edit.keeps_values = true;
  return editor_commit(editor, &edit, "registers.still-held");
}

/* One path back names the registers that are worth the walk along all of them. */
static bool find_holder(struct editor *editor, struct insn *user, const struct expr *value,
                        uint64_t candidates) {
  const struct block *block = user->block;
  const struct insn *insn = user->previous;
  for (unsigned steps = 0;
       steps < SEARCHED_INSNS && candidates && (insn || block->predecessor_count); steps++) {
    if (!insn) {
      block = block->predecessors[0]->from;
      insn = block->last;
      continue;
    }
    const uint64_t written = insn_hard_writes(insn);
    const uint64_t named = written | hard_registers_of(insn->reads, insn->read_count);
    if (insn_reads(insn, value->reg) || insn_writes(insn, value->reg)) {
      for (uint64_t rest = insn->opaque ? 0 : named & candidates; rest; rest &= rest - 1)
        if (insn_supplies(insn, value, trailing_zeros(rest)) &&
            read_holder(editor, user, value, trailing_zeros(rest)))
          return true;
      if (insn_writes(insn, value->reg))
        return false;
    }
    candidates &= ~written;
    insn = insn->previous;
  }
  return false;
}

static bool drop_reload(struct editor *editor, struct insn *insn) {
  const uint64_t general = editor->graph->general_registers;
  const reg_id source = insn_copy_source(insn);
  if (source != NO_REGISTER && editor->graph->registers[source].kind == REGISTER_OTHER)
    return find_holder(editor, insn, insn_single_set(insn)->value, general);
  if (source != NO_REGISTER)
    return editor->graph->registers[source].kind == REGISTER_GENERAL &&
           find_holder(editor, insn, insn_single_set(insn)->value,
                       general & insn_hard_writes(insn));
  for (unsigned i = 0; i < insn->effect_count && insn->traits & TRAIT_LOADS; i++) {
    const struct expr *slot = insn->effects[i].value ? slot_in(insn->effects[i].value) : NULL;
    if (slot)
      return find_holder(editor, insn, slot, general);
  }
  return false;
}

const struct peephole registers_reload = {
    .rewrites = {"registers.still-held"},
    .operators = ANY_OPERATOR,
    .needs_allocation = true,
    .apply = drop_reload,
};
