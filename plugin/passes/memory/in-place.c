/* Changes a value in storage, where the code loads it, changes it by a constant and stores it back.
 *
 *   before:  l    r4,24(r3,r1)       after:  la r5,24(r3,r1)
 *            xilf r4,65                      xi 3(r5),65
 *            st   r4,24(r3,r1)
 *
 * Safe when neither register has another reader, and nothing between stores there. Logic that
 * changes one byte needs to store no other. */
#include "passes/memory/access.h"
#include "support/bits.h"

struct update {
  struct place store;
  struct insn *operation;
  const struct expr *value; /* That the operation gives: a register and a constant. */
};

static const struct expr *changed_part(const struct graph *graph, const struct update *update,
                                       const struct expr *address, uint64_t *constant) {
  const struct expr *memory = update->store.memory;
  const enum expr_code code = update->value->code;
  *constant = update->value->operand[1]->value;
  const uint64_t changed = (code == EXPR_AND ? ~*constant : *constant) & low_mask(memory->width);
  const unsigned byte = trailing_zeros(changed) / 8;
  if (code == EXPR_PLUS)
    return expr_reshaped(graph->arena, memory, address, 0, memory->width);
  if (!changed || changed >> 8 * byte > UINT8_MAX || !place_may_change_shape(update->store))
    return NULL;
  *constant >>= 8 * byte;
  return expr_reshaped(graph->arena, memory, address,
                       graph->is_big_endian ? place_size(update->store) - 1 - byte : byte, 8);
}

/* The operation's other effects, such as its flags, come along. */
static struct insn *select_in_place(struct editor *editor, const struct update *update,
                                    const struct expr *address) {
  struct arena *arena = editor->graph->arena;
  uint64_t constant = 0;
  const struct expr *part = changed_part(editor->graph, update, address, &constant);
  const struct insn *operation = update->operation;
  if (!part || (part->width != update->value->width && !insn_single_set(operation)))
    return NULL;
  struct effect effects[INSN_MAX_EFFECTS];
  effects_replacing(arena, operation, update->value->operand[0], part, effects);
  effects[insn_set_of(operation, update->store.insn->effects->value->reg) - operation->effects] =
      (struct effect){EFFECT_STORE, part,
                      expr_binary(arena, update->value->code, part->width, part,
                                  expr_const(arena, part->width, constant)),
                      false};
  return editor_select(editor, effects, operation->effect_count);
}

static bool find_update(struct insn *insn, struct update *update) {
  update->store = stored_place(insn);
  const struct expr *stored = update->store.memory ? insn->effects->value : NULL;
  struct insn *operation = update->operation = stored ? private_writer(insn, stored) : NULL;
  const struct effect *set = operation ? insn_set_of(operation, stored->reg) : NULL;
  const struct expr *value = update->value = set ? set->value : NULL;
  if (!value || (value->code != EXPR_PLUS && (value->code < EXPR_AND || value->code > EXPR_XOR)) ||
      value->operand[1]->code != EXPR_CONST || value->width < stored->width || set->implied ||
      expr_reads(update->store.memory, stored->reg))
    return false;
  for (unsigned i = 0; i < operation->write_count; i++) {
    const reg_id reg = operation->writes[i];
    if (reg != stored->reg && live_after(operation, reg) &&
        (read_between(operation, insn, reg) || written_between(operation, insn, reg)))
      return false;
  }
  const struct place load = loaded_place(private_writer(operation, value->operand[0]));
  int64_t distance = 0;
  return load.memory && load.memory->width == stored->width &&
         place_distance(load, update->store, &distance) && !distance &&
         place_is_undisturbed(load, load.insn, insn);
}

static bool change_in_place(struct editor *editor, struct insn *insn) {
  struct graph *graph = editor->graph;
  struct update update;
  if (!find_update(insn, &update))
    return false;
  const struct expr *address = update.store.memory->operand[0];
  struct edit edit = edit_begin(graph);
  struct insn *in_place = select_in_place(editor, &update, address);
  const struct expr *pointer = in_place || expr_is_slot(update.store.memory)
                                   ? NULL
                                   : address_in_register(editor, &edit, insn, address, 0);
  in_place = pointer ? select_in_place(editor, &update, pointer) : in_place;
  if (!in_place)
    return false;
  edit_replace(&edit, insn, in_place);
  edit_remove(&edit, update.operation);
  return editor_commit(editor, &edit, "memory.in-place");
}

const struct peephole memory_in_place = {
    .rewrites = {"memory.in-place"},
    .operators = OPERATOR(REG),
    .needs_allocation = true,
    .apply = change_in_place,
};
