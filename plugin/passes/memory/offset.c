/* Adds an offset once to the base that several accesses share, so that they can be indexed.
 *
 *   before:  add t,b,x               after:  addi c,b,1024
 *            lwz p,1024(t)                   lwzx p,c,x
 *            add u,b,y                       lwzx q,c,y
 *            lwz q,1024(u)
 *
 * Safe when the base and each index stay as they are until the access. */
#include "passes/memory/access.h"

/* The access that alone reads `sum`, at an offset. */
static struct place displaced_reader(const struct insn *sum) {
  const struct effect *set = sum->operators == OPERATOR(PLUS) ? insn_single_set(sum) : NULL;
  struct insn *reader = set && sum->read_count == 2 && !sum->access_count &&
                                set->value->operand[0]->code == EXPR_REG &&
                                set->value->operand[1]->code == EXPR_REG
                            ? sole_reader(sum, set->target->reg)
                            : NULL;
  const struct expr *memory = reader ? memory_of(reader) : NULL;
  const struct expr *address = memory ? memory->operand[0] : NULL;
  const bool fits = address && !memory->size && address->code == EXPR_PLUS &&
                    expr_equal(address->operand[0], set->target) &&
                    address->operand[1]->code == EXPR_CONST &&
                    has_same_inputs(set->value, sum, reader);
  return (struct place){reader, fits ? memory : NULL};
}

static const struct expr *offset_of(struct place place) {
  return place.memory->operand[0]->operand[1];
}

static bool share_offset_of(struct editor *editor, struct insn *first, const struct expr *base,
                            const struct expr *offset) {
  struct arena *arena = editor->graph->arena;
  struct insn *sums[BLOCK_LENGTH_LIMIT];
  unsigned count = 0;
  for (struct insn *sum = first; sum && count < BLOCK_LENGTH_LIMIT && !insn_writes(sum, base->reg);
       sum = sum->next) {
    const struct place place =
        insn_reads(sum, base->reg) ? displaced_reader(sum) : (struct place){0};
    if (place.memory && expr_equal(offset_of(place), offset))
      sums[count++] = sum;
  }
  if (count < 2)
    return false;
  const struct expr *moved =
      expr_reg(arena, base->width, editor_scratch(editor, first, first, base->width, 0));
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  edit_insert_before(&edit, first,
                     editor_select_set(editor, moved, expr_plus(arena, base, offset->value)));
  for (unsigned i = 0; i < count && !edit.failed; i++) {
    const struct place place = displaced_reader(sums[i]);
    struct insn *reader = edit_current(&edit, place.insn);
    struct expr *indexed = expr_copy(arena, place.memory);
    indexed->operand[0] =
        expr_rename(arena, insn_single_set(sums[i])->value, base->reg, moved->reg);
    struct effect effects[INSN_MAX_EFFECTS];
    effects_replacing(arena, reader, place.memory, indexed, effects);
    edit_replace(&edit, reader, editor_select(editor, effects, reader->effect_count));
  }
  return editor_commit(editor, &edit, "memory.shared-offset");
}

static bool share_offset(struct editor *editor, struct insn *sum) {
  const struct place place =
      editor->graph->stage == STAGE_EARLY ? displaced_reader(sum) : (struct place){0};
  if (!place.memory)
    return false;
  const struct expr *value = insn_single_set(sum)->value;
  return share_offset_of(editor, sum, value->operand[0], offset_of(place)) ||
         share_offset_of(editor, sum, value->operand[1], offset_of(place));
}

const struct peephole memory_offset = {
    .rewrites = {"memory.shared-offset"},
    .operators = OPERATOR(PLUS),
    .apply = share_offset,
};
