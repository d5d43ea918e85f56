/* Makes insns say what GCC relies on and its RTL leaves unsaid. All cases need liveness first.
 *
 * An insn may write registers that its RTL does not name. Where GCC keeps a value in one of them,
 * it counts on that value surviving, so the insn reads and writes it. Elsewhere the insn clobbers
 * it.
 *
 * The stack pointer may move away and back, as it does to probe the stack. A spill slot that is
 * alive behind such a move is read by it as well.
 *
 * After allocation GCC may read bits above a narrow set, counting on what the hardware leaves
 * there. That can depend on any bit of the insn's inputs, so the insn becomes opaque, which in turn
 * pins the narrow sets that feed it. Where word instructions keep the upper half, it depends on
 * what the register held instead, and GCC can count on that only if the same split has put it
 * there. A spill slot always keeps its other bytes. */
#include "analysis/tables.h"
#include "support/bits.h"

static void make_opaque(struct insn *insn) {
  insn->opaque = true;
  insn->effect_count = 0;
  insn->operators = insn->word_reads = 0;
  insn->traits |= TRAIT_FIXED_NAMES;
}

static bool expose_writes(struct graph *graph, struct insn *insn) {
  const uint64_t hidden = insn->hidden_writes & ~insn_hard_writes(insn);
  insn->hidden_writes = 0;
  if (!hidden)
    return false;
  const uint64_t live = hidden & live_hard_registers_after(insn);
  const bool was_opaque = insn->opaque;
  make_opaque(insn);
  insn->call_clobbers |= hidden & ~live;
  for (uint64_t rest = live; rest; rest &= rest - 1) {
    insn_add_read(graph, insn, trailing_zeros(rest));
    insn_add_write(graph, insn, trailing_zeros(rest));
  }
  return live || !was_opaque;
}

static bool expose_kept_slots(struct graph *graph, struct insn *insn) {
  const unsigned read_count = insn->read_count;
  for (unsigned i = 0; insn->traits & TRAIT_MOVES_FRAME && i < insn->write_count; i++)
    if (graph->registers[insn->writes[i]].kind == REGISTER_SLOT && insn->facts->written[i].live)
      insn_add_read(graph, insn, insn->writes[i]);
  return insn->read_count > read_count;
}

static bool follows_whole_write(const struct graph *graph, const struct insn *insn, reg_id reg) {
  for (insn = insn_writer_before(insn, reg); insn; insn = insn_writer_before(insn, reg)) {
    const struct effect *set = insn_set_of(insn, reg);
    if (!set || set->target->width == graph->word_width)
      return !insn->is_call;
  }
  return false;
}

static bool pin_narrow_set(struct graph *graph, struct insn *insn) {
  for (unsigned i = 0; i < insn->effect_count; i++) {
    const struct expr *target = insn->effects[i].target;
    const bool is_spill = expr_is_slot(target);
    if ((insn->effects[i].kind != EFFECT_SET && !is_spill) || target->width >= graph->word_width ||
        bit_length(demand_after(insn, target->reg)) <= target->width ||
        (!is_spill && graph->keeps_upper_bits && target->width == 32 &&
         !follows_whole_write(graph, insn, target->reg)))
      continue;
    make_opaque(insn);
    if (graph->keeps_upper_bits || is_spill)
      insn_add_read(graph, insn, target->reg);
    return true;
  }
  return false;
}

static bool change_each(struct graph *graph, struct block *block,
                        bool (*change)(struct graph *, struct insn *)) {
  bool changed = false;
  for (struct insn *insn = block->first; insn; insn = insn->next) {
    if (change(graph, insn)) {
      insn->facts = NULL;
      insn->sources = NULL;
      changed = true;
    }
  }
  if (changed)
    block_chain(graph, block);
  return changed;
}

/* A pin may keep a register alive, so hidden writes wait until the block has no more. */
bool expose_hidden_effects(struct graph *graph, struct block *block) {
  return (graph->stage == STAGE_LATE && (change_each(graph, block, pin_narrow_set) ||
                                         change_each(graph, block, expose_kept_slots))) ||
         change_each(graph, block, expose_writes);
}
