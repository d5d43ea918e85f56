#include "edit/substitute.h"

#include "edit/rename.h"

/* No instruction adds up more than two registers and a constant. */
enum { MAX_TERMS = 2 };

struct sum {
  const struct expr *terms[MAX_TERMS];
  unsigned count;
  uint64_t constant;
};

static bool gather(struct sum *sum, const struct expr *expr) {
  if (expr->code == EXPR_PLUS)
    return gather(sum, expr->operand[0]) && gather(sum, expr->operand[1]);
  if (expr->code == EXPR_CONST)
    sum->constant += expr->value;
  else if (sum->count == MAX_TERMS)
    return false;
  else
    sum->terms[sum->count++] = expr;
  return true;
}

/* As (a + b) + constant. */
static const struct expr *ordered_sum(struct arena *arena, const struct expr *expr) {
  struct sum sum = {0};
  if (!gather(&sum, expr) || !sum.count)
    return NULL;
  const struct expr *total =
      sum.count == 1 ? sum.terms[0]
                     : expr_commuted(arena, EXPR_PLUS, expr->width, sum.terms[0], sum.terms[1]);
  const struct expr *constant = expr_const(arena, expr->width, sum.constant);
  return constant->value ? expr_binary(arena, EXPR_PLUS, expr->width, total, constant) : total;
}

/* The low `width` bits of `value`, or null if that takes another operator. */
static const struct expr *at_width(struct arena *arena, const struct expr *value, unsigned width) {
  if (value->code == EXPR_REG)
    return expr_reg(arena, width, value->reg);
  if (value->width == width)
    return value;
  if (value->width < width || (value->code != EXPR_ZERO_EXTEND && value->code != EXPR_SIGN_EXTEND))
    return NULL;
  return width <= value->operand[0]->width
             ? at_width(arena, value->operand[0], width)
             : expr_extend(arena, value->code == EXPR_SIGN_EXTEND, width, value->operand[0]);
}

const struct expr *expr_substituted(struct arena *arena, const struct expr *expr, reg_id reg,
                                    const struct expr *value) {
  if (!expr_reads(expr, reg))
    return expr;
  if (expr->code == EXPR_REG)
    return at_width(arena, value, expr->width);
  struct expr *copy = expr_copy(arena, expr);
  for (unsigned i = 0; i < copy->operand_count; i++) {
    copy->operand[i] = expr_substituted(arena, expr->operand[i], reg, value);
    if (!copy->operand[i])
      return NULL;
  }
  if (copy->code == EXPR_PLUS)
    return ordered_sum(arena, copy);
  return copy->code == EXPR_MULT
             ? expr_commuted(arena, copy->code, copy->width, copy->operand[0], copy->operand[1])
             : copy;
}

/* What flags tell can depend on the operands, as it does on the sign of z's addend. */
static bool tells_as_much(const struct graph *graph, const struct insn *now,
                          const struct insn *old) {
  for (unsigned i = 0; i < old->effect_count && i < now->effect_count; i++) {
    const struct expr *before = old->effects[i].value, *after = now->effects[i].value;
    if (before && after && before->flag_mode &&
        graph->flag_modes[before->flag_mode].conditions &
            ~graph->flag_modes[after->flag_mode].conditions)
      return false;
  }
  return true;
}

struct insn *select_substituted(struct editor *editor, struct insn *insn, reg_id reg,
                                const struct expr *value) {
  if (value->code == EXPR_REG)
    return insn->opaque
               ? NULL
               : select_renamed(editor, insn, &(struct renaming){reg, value->reg, true, false}, 1);
  struct effect effects[INSN_MAX_EFFECTS];
  for (unsigned i = 0; i < insn->effect_count; i++) {
    struct effect effect = insn->effects[i];
    if (effect.kind == EFFECT_STORE)
      effect.target = expr_substituted(editor->graph->arena, effect.target, reg, value);
    if (effect.kind != EFFECT_CLOBBER)
      effect.value = expr_substituted(editor->graph->arena, effect.value, reg, value);
    if (effect.implied || !effect.target || (effect.kind != EFFECT_CLOBBER && !effect.value))
      return NULL;
    effects[i] = effect;
  }
  struct insn *found = insn->opaque ? NULL : editor_select(editor, effects, insn->effect_count);
  return found && tells_as_much(editor->graph, found, insn) ? found : NULL;
}
