/* Redirecting is safe when every reader of the value is reached by that value alone, and no
 * register that the stand-in reads is written on the way. */
#include "edit/readers.h"

#include "analysis/uses.h"
#include "edit/substitute.h"
#include "support/bits.h"

static bool writes_part_of(const struct insn *insn, const struct expr *value) {
  for (unsigned i = 0; i < value->operand_count; i++)
    if (writes_part_of(insn, value->operand[i]))
      return true;
  return value->code == EXPR_REG && insn_writes(insn, value->reg);
}

/* Whether the edit has put an insn into the block that would come between. */
static bool gains_writer(const struct edit *edit, const struct block *block, reg_id reg,
                         const struct expr *value) {
  const struct revision *revision = edit_revision(edit, block);
  for (unsigned i = 0; revision && i < revision->count; i++) {
    const struct insn *insn = revision->insns[i];
    if (!insn->block && !edit_replaces_with(edit, insn) &&
        (insn_writes(insn, reg) || writes_part_of(insn, value)))
      return true;
  }
  return false;
}

static void redirect(struct editor *editor, struct edit *edit, struct insn *reader, reg_id reg,
                     const struct expr *value) {
  struct insn *current = edit_current(edit, reader);
  if (!edit->failed && insn_reads(current, reg))
    edit_replace(edit, current, select_substituted(editor, current, reg, value));
}

void redirect_between(struct editor *editor, struct edit *edit, struct insn *first,
                      const struct insn *last, reg_id reg, const struct expr *value) {
  edit->failed |= gains_writer(edit, first->block, reg, value);
  for (struct insn *insn = first->next; insn != last; insn = insn->next)
    redirect(editor, edit, insn, reg, value);
}

static bool sees_write_of(const struct live_range *range, const struct expr *value) {
  for (unsigned i = 0; i < value->operand_count; i++)
    if (sees_write_of(range, value->operand[i]))
      return true;
  return value->code == EXPR_REG && live_range_sees_write(range, value->reg);
}

static bool can_redirect(const struct edit *edit, const struct live_range *range,
                         const struct expr *value) {
  for (unsigned i = 0; i < range->use_count; i++) {
    struct insn *use = range->uses[i];
    /* A reader that the edit has widened wants more bits than an invariant would speak of. */
    if (use->opaque || (use->block != range->start->block && edit_current(edit, use) != use))
      return false;
  }
  for (unsigned i = 0; i < range->block_count; i++)
    if (gains_writer(edit, range->blocks[i], range->reg, value))
      return false;
  return !gains_writer(edit, range->start->block, range->reg, value) &&
         !sees_write_of(range, value);
}

void relate_bits(struct edit *edit, struct block *block, reg_id reg, const struct expr *value,
                 uint64_t bits) {
  struct arena *arena = edit->graph->arena;
  const unsigned width = value->width;
  const struct expr *mask = expr_const(arena, width, bits);
  const struct expr *old = expr_reg(arena, width, reg);
  if (mask->value == low_mask(width))
    edit_add_invariant(edit, block, value, old);
  else
    edit_add_invariant(edit, block, expr_binary(arena, EXPR_AND, width, value, mask),
                       expr_binary(arena, EXPR_AND, width, old, mask));
}

void relate_demanded(struct edit *edit, struct block *block, reg_id holder, reg_id reg) {
  if (live_at_entry(block, reg))
    relate_bits(edit, block, reg, expr_reg(edit->graph->arena, edit->graph->word_width, holder),
                demand_at_entry(block, reg));
}

static void relate_inputs(struct edit *edit, struct block *block, reg_id reg,
                          const struct expr *value) {
  if (value->code == EXPR_REG && value->reg != reg)
    relate_demanded(edit, block, value->reg, value->reg);
  for (unsigned i = 0; i < value->operand_count; i++)
    relate_inputs(edit, block, reg, value->operand[i]);
}

void relate_stand_in(struct edit *edit, struct block *block, reg_id reg, const struct expr *value,
                     uint64_t exact) {
  relate_bits(edit, block, reg, value, demand_at_entry(block, reg) | exact);
  relate_inputs(edit, block, reg, value);
}

void redirect_readers(struct editor *editor, struct edit *edit, struct insn *start, reg_id reg,
                      const struct expr *value, uint64_t exact) {
  if (edit->failed || !live_after(start, reg))
    return;
  struct live_range range;
  edit->failed |= !live_range_find(&range, start, reg) || !can_redirect(edit, &range, value);
  for (unsigned i = 0; !edit->failed && i < range.use_count; i++)
    redirect(editor, edit, range.uses[i], reg, value);
  for (unsigned i = 0; !edit->failed && i < range.block_count; i++)
    relate_stand_in(edit, range.blocks[i], reg, value, exact);
}
