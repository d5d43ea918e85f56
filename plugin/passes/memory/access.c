#include "passes/memory/access.h"

#include "passes/memory/linear.h"
#include "support/bits.h"

enum { ADDRESS_DEPTH = 6, STORE_DISTANCE = 12 };

struct place loaded_place(struct insn *insn) {
  const struct effect *set = insn && insn->access_count ? insn_single_set(insn) : NULL;
  const struct expr *value = set ? set->value : NULL;
  if (value && (value->code == EXPR_ZERO_EXTEND || value->code == EXPR_SIGN_EXTEND))
    value = value->operand[0];
  return (struct place){insn, value && value->code == EXPR_MEM ? value : NULL};
}

struct place stored_place(struct insn *insn) {
  const bool stores = insn && insn->effect_count == 1 && insn->effects->kind == EFFECT_STORE;
  return (struct place){insn, stores ? insn->effects->target : NULL};
}

bool place_distance(struct place from, struct place to, int64_t *distance) {
  struct linear sum = {.width = from.memory->operand[0]->width};
  if (!linear_add(&sum, to.insn, to.memory->operand[0], 1) ||
      !linear_add(&sum, from.insn, from.memory->operand[0], UINT64_MAX))
    return false;
  for (unsigned depth = 0; sum.count; depth++)
    if (depth == ADDRESS_DEPTH || !linear_open(&sum))
      return false;
  *distance = sign_extend(sum.constant, sum.width);
  return true;
}

static bool may_overlap(struct place a, struct place b) {
  int64_t distance = 0;
  if (expr_is_slot(a.memory) || expr_is_slot(b.memory))
    return a.memory->reg == b.memory->reg;
  return !place_distance(a, b, &distance) ||
         (distance < place_size(a) && distance > -(int64_t)place_size(b));
}

bool place_is_undisturbed(struct place place, const struct insn *from, const struct insn *to) {
  for (struct insn *insn = to->memory_version; insn && insn->position > from->position;
       insn = insn->memory_version) {
    if (insn->opaque)
      return false;
    for (const struct effect *each = insn->effects; each < insn->effects + insn->effect_count;
         each++)
      if (each->kind == EFFECT_STORE && may_overlap(place, (struct place){insn, each->target}))
        return false;
  }
  return true;
}

static bool may_load(struct place store, struct insn *insn, const struct expr *expr) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (may_load(store, insn, expr->operand[i]))
      return true;
  return expr->code == EXPR_MEM && may_overlap(store, (struct place){insn, expr});
}

bool store_may_wait(struct place store, const struct insn *to) {
  for (struct insn *insn = store.insn->next; insn != to->next; insn = insn->next) {
    if (insn->opaque)
      return false;
    for (unsigned i = 0; i < insn->effect_count; i++)
      if (insn->effects[i].value && may_load(store, insn, insn->effects[i].value))
        return false;
  }
  return true;
}

struct insn *next_writer(const struct insn *insn) {
  struct insn *next = insn->next;
  for (unsigned distance = 0; next && distance < STORE_DISTANCE && !insn_may_write_memory(next);
       distance++)
    next = next->next;
  return next && insn_may_write_memory(next) ? next : NULL;
}

/* A spill slot is followed as a whole. */
bool place_may_change_shape(struct place place) {
  return place.memory && !expr_is_slot(place.memory);
}

bool has_same_inputs(const struct expr *expr, const struct insn *a, const struct insn *b) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (!has_same_inputs(expr->operand[i], a, b))
      return false;
  return expr->code != EXPR_REG ||
         insn_writer_before(a, expr->reg) == insn_writer_before(b, expr->reg);
}

struct insn *sole_reader(const struct insn *writer, reg_id reg) {
  struct insn *insn = writer->next;
  while (insn && !insn_reads(insn, reg) && !insn_writes(insn, reg))
    insn = insn->next;
  return insn && insn_reads(insn, reg) && (insn_writes(insn, reg) || !live_after(insn, reg)) ? insn
                                                                                             : NULL;
}

struct insn *private_writer(const struct insn *reader, const struct expr *expr) {
  struct insn *writer = expr->code == EXPR_REG ? insn_writer_before(reader, expr->reg) : NULL;
  return writer && !writer->opaque && sole_reader(writer, expr->reg) == reader ? writer : NULL;
}

const struct expr *address_in_register(struct editor *editor, struct edit *edit, struct insn *insn,
                                       const struct expr *address, uint64_t avoid) {
  const struct graph *graph = editor->graph;
  const reg_id scratch =
      graph->stage == STAGE_LATE && address->code != EXPR_REG
          ? editor_scratch(editor, insn, insn, address->width, avoid | ~graph->base_registers)
          : NO_REGISTER;
  if (scratch == NO_REGISTER)
    return NULL;
  const struct expr *pointer = expr_reg(graph->arena, address->width, scratch);
  edit_insert_before(edit, insn, editor_select_set(editor, pointer, address));
  return pointer;
}

static const struct expr *memory_in(const struct expr *expr) {
  const struct expr *found = expr && expr->code == EXPR_MEM ? expr : NULL;
  for (unsigned i = 0; expr && i < expr->operand_count && !found; i++)
    found = memory_in(expr->operand[i]);
  return found;
}

const struct expr *memory_of(const struct insn *insn) {
  const struct expr *found = NULL;
  for (unsigned i = 0; i < insn->effect_count && !found; i++)
    found = memory_in(insn->effects[i].kind == EFFECT_STORE ? insn->effects[i].target
                                                            : insn->effects[i].value);
  return found;
}

static const struct expr *replacing(struct arena *arena, const struct expr *expr,
                                    const struct expr *from, const struct expr *to) {
  if (!expr || expr_equal(expr, from))
    return expr ? to : NULL;
  struct expr *copy = expr_copy(arena, expr);
  for (unsigned i = 0; i < expr->operand_count; i++)
    copy->operand[i] = replacing(arena, expr->operand[i], from, to);
  return copy;
}

void effects_replacing(struct arena *arena, const struct insn *insn, const struct expr *from,
                       const struct expr *to, struct effect *effects) {
  for (unsigned i = 0; i < insn->effect_count; i++) {
    effects[i] = insn->effects[i];
    effects[i].value = replacing(arena, effects[i].value, from, to);
    if (effects[i].kind == EFFECT_STORE)
      effects[i].target = replacing(arena, effects[i].target, from, to);
  }
}
