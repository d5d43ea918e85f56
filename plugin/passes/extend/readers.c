/* Redirecting is safe when every reader of the value is reached by that value alone, and no
 * register that the stand-in reads is written on the way. */
#include "passes/extend/readers.h"

#include "passes/extend/substitute.h"
#include "support/bits.h"

enum { MAX_REGION_BLOCKS = 32 };

/* The blocks that the value enters, and those that it leaves. */
struct region {
  struct edit *edit;
  struct insn *start;
  reg_id reg;
  const struct expr *value;
  struct block *entered[MAX_REGION_BLOCKS], *left[MAX_REGION_BLOCKS + 1];
  unsigned entered_count, left_count;
  struct insn *readers[MAX_REGION_BLOCKS];
  unsigned reader_count;
};

static bool listed(struct block *const *blocks, unsigned count, const struct block *block) {
  for (unsigned i = 0; i < count; i++)
    if (blocks[i] == block)
      return true;
  return false;
}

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

/* Lists the readers from `first` on, and the successors that the value reaches. */
static bool follow(struct region *region, struct block *block, struct insn *first) {
  if (gains_writer(region->edit, block, region->reg, region->value))
    return false;
  for (struct insn *insn = first; insn; insn = insn->next) {
    if (insn_reads(insn, region->reg)) {
      if (insn->opaque || insn == region->start || region->reader_count == MAX_REGION_BLOCKS)
        return false;
      /* A reader that the edit has widened wants more bits than an invariant would speak of. */
      if (block != region->start->block && edit_current(region->edit, insn) != insn)
        return false;
      region->readers[region->reader_count++] = insn;
    }
    if (insn_writes(insn, region->reg))
      return true;
    if (writes_part_of(insn, region->value))
      return !live_after(insn, region->reg);
  }
  region->left[region->left_count++] = block;
  for (unsigned i = 0; i < block->successor_count; i++) {
    struct block *next = block->successors[i]->to;
    if (!live_at_entry(next, region->reg) || listed(region->entered, region->entered_count, next))
      continue;
    if (region->entered_count == MAX_REGION_BLOCKS)
      return false;
    region->entered[region->entered_count++] = next;
  }
  return true;
}

static bool is_entered_from_within(const struct region *region, const struct block *block) {
  for (unsigned i = 0; i < block->predecessor_count; i++)
    if (block->predecessors[i]->kind == EDGE_IRREGULAR ||
        !listed(region->left, region->left_count, block->predecessors[i]->from))
      return false;
  return true;
}

static void relate_bits(struct edit *edit, struct block *block, reg_id reg,
                        const struct expr *value, uint64_t bits) {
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

static void relate_inputs(struct edit *edit, struct block *block, reg_id reg,
                          const struct expr *value) {
  if (value->code == EXPR_REG && value->reg != reg && live_at_entry(block, value->reg))
    relate_bits(edit, block, value->reg,
                expr_reg(edit->graph->arena, edit->graph->word_width, value->reg),
                demand_at_entry(block, value->reg));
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
  struct region region;
  region.edit = edit;
  region.start = start;
  region.reg = reg;
  region.value = value;
  region.entered_count = region.left_count = region.reader_count = 0;
  bool possible = follow(&region, start->block, start->next);
  for (unsigned i = 0; possible && i < region.entered_count; i++)
    possible = follow(&region, region.entered[i], region.entered[i]->first);
  for (unsigned i = 0; possible && i < region.entered_count; i++)
    possible = is_entered_from_within(&region, region.entered[i]);
  edit->failed |= !possible;
  for (unsigned i = 0; i < region.reader_count; i++)
    redirect(editor, edit, region.readers[i], reg, value);
  for (unsigned i = 0; !edit->failed && i < region.entered_count; i++)
    relate_stand_in(edit, region.entered[i], reg, value, exact);
}
