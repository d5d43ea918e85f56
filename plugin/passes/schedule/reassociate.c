/* Combine the early operands of a sum, or of a bitwise operation, ahead of the late one.
 *
 *   before:  add r9,r30,r10      after:  addi r9,r30,384
 *            lbz r6,384(r9)              lbzx r6,r9,r10
 *
 * Safe when the inner result has no other reader, and its inputs stand until that one. */
#include "passes/schedule/shorten.h"

#include "support/bits.h"

/* The operation in `expr` that combines `result` with a register or a constant; or null. */
static const struct expr *outer_operation(const struct expr *expr, const struct effect *set) {
  if (expr->code == set->value->code && expr->width == set->value->width &&
      is_register_or_constant(expr->operand[0]) && is_register_or_constant(expr->operand[1]))
    return expr_reads(expr->operand[0], set->target->reg) !=
                   expr_reads(expr->operand[1], set->target->reg)
               ? expr
               : NULL;
  for (unsigned i = 0; i < expr->operand_count; i++) {
    const struct expr *found = outer_operation(expr->operand[i], set);
    if (found)
      return found;
  }
  return NULL;
}

static const struct expr *find_outer(const struct insn *reader, const struct effect *set) {
  const struct effect *effect = reader->effects;
  const struct expr *found = effect->value ? outer_operation(effect->value, set) : NULL;
  return found || effect->kind != EFFECT_STORE ? found : outer_operation(effect->target, set);
}

static bool suits(struct scheduler *scheduler, struct insn *insn, const struct effect *set) {
  (void)scheduler;
  const struct expr *value = set->value;
  if (!(value->code == EXPR_PLUS || (value->code >= EXPR_AND && value->code <= EXPR_XOR)) ||
      value->operand[0]->code != EXPR_REG || !is_register_or_constant(value->operand[1]))
    return false;
  const reg_id reg = set->target->reg;
  const struct insn *reader = first_reader(insn, reg);
  return reader && is_rewritable(reader) && !reader->ends_block && find_outer(reader, set) &&
         (insn_writes(reader, reg) || !live_after(reader, reg));
}

/* Null if `expr` reads `gone` anywhere else. */
static const struct expr *replaced(struct arena *arena, const struct expr *expr,
                                   const struct expr *old, const struct expr *new, reg_id gone) {
  if (expr == old)
    return new;
  if (expr->code == EXPR_REG)
    return expr->reg == gone ? NULL : expr;
  struct expr *copy = expr_copy(arena, expr);
  for (unsigned i = 0; i < expr->operand_count; i++) {
    copy->operand[i] = replaced(arena, expr->operand[i], old, new, gone);
    if (!copy->operand[i])
      return NULL;
  }
  return copy;
}

static struct insn *select_replaced(struct editor *editor, const struct insn *reader,
                                    const struct expr *old, const struct expr *new, reg_id gone) {
  struct arena *arena = editor->graph->arena;
  struct effect effects[INSN_MAX_EFFECTS];
  for (unsigned i = 0; i < reader->effect_count; i++) {
    struct effect *effect = &effects[i];
    *effect = reader->effects[i];
    if (effect->kind == EFFECT_CLOBBER)
      continue;
    if (effect->kind == EFFECT_STORE)
      effect->target = replaced(arena, effect->target, old, new, gone);
    effect->value = replaced(arena, effect->value, old, new, gone);
    if (effect->implied || !effect->target || !effect->value)
      return NULL;
  }
  return editor_select(editor, effects, reader->effect_count);
}

/* How far into the block a value is made. What comes round a loop may be the latest of all. */
static int arrival(const struct insn *reader, const struct expr *operand) {
  if (operand->code == EXPR_CONST)
    return -2;
  const struct insn *writer = insn_writer_before(reader, operand->reg);
  if (writer)
    return (int)writer->position;
  return reader->block->loop && block_writes_register(reader->block, operand->reg)
             ? BLOCK_LENGTH_LIMIT
             : -1;
}

/* For the early operands' result, in front of `reader`. */
static reg_id holder(const struct graph *graph, reg_id inner, const struct insn *reader,
                     reg_id late) {
  if (inner != late)
    return inner;
  for (uint64_t rest =
           reader->block->writable_registers & graph->base_registers & graph->general_registers;
       rest; rest &= rest - 1)
    if (!live_before(reader, trailing_zeros(rest)))
      return trailing_zeros(rest);
  return NO_REGISTER;
}

static void propose(struct editor *editor, struct edit *edit, struct insn *insn,
                    const struct insn *last) {
  struct arena *arena = editor->graph->arena;
  const struct effect *set = insn_single_set(insn);
  const struct expr *inner = set->value;
  struct insn *reader = first_reader(insn, set->target->reg);
  if (reader->position > last->position || inputs_change(insn, reader))
    return;
  const struct expr *outer = find_outer(reader, set);
  const struct expr *third = outer->operand[expr_reads(outer->operand[0], set->target->reg)];
  const bool is_second_late = arrival(insn, inner->operand[1]) > arrival(insn, inner->operand[0]);
  const struct expr *late = inner->operand[is_second_late],
                    *early = inner->operand[!is_second_late];
  if ((early->code == EXPR_CONST && third->code == EXPR_CONST) ||
      (arrival(reader, third) == BLOCK_LENGTH_LIMIT))
    return;
  const reg_id reg = holder(editor->graph, set->target->reg, reader, late->reg);
  if (reg == NO_REGISTER)
    return;
  const struct expr *held = expr_reg(arena, inner->width, reg);
  struct insn *changed =
      select_replaced(editor, reader, outer,
                      expr_binary(arena, inner->code, inner->width, held, late), set->target->reg);
  edit_replace(edit, reader, changed);
  if (!changed)
    return;
  changed->stands_for = reader;
  edit_insert_before(
      edit, changed,
      editor_select_set(editor, held,
                        expr_commuted(arena, inner->code, inner->width, early, third)));
  edit_remove(edit, insn);
}

const struct shortcut shortcut_reassociate = {"schedule.reassociate", suits, propose};
