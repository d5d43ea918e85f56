/* An extension moves into an operation in one of three ways:
 *
 *   wrapped    extend(x op y)              the machine may do that for nothing
 *   masked     (x op y) & mask             at the wide width, whatever x and y hold above
 *   inherited  extend(x) op extend(y)      for bit operations, and for arithmetic whose ranges
 *                                          rule out overflow */
#include "edit/wide-forms.h"

#include "support/bits.h"

struct builder {
  struct arena *arena;
  const struct insn *insn;
  struct extension goal;
  unsigned cleared_operand; /* The operand of an AND that is to supply the zeros. */
  struct wide_form form;
};

/* Whether this is the operation that its insn is known to do without overflow. */
static bool is_exact(const struct builder *builder, const struct expr *value) {
  return builder->insn->never_overflows && builder->insn->effects[0].value == value &&
         builder->goal.from == 32 && value->width == 32;
}

static struct fact narrow_fact(const struct builder *builder, const struct expr *value) {
  if (is_exact(builder, value))
    return register_fact_read(fact_after(builder->insn, builder->insn->effects[0].target->reg), 32);
  const struct fact whole = fact_of(builder->insn, value);
  return register_fact_read(register_fact_written(whole), builder->goal.from);
}

static const struct expr *wide_binary(const struct builder *builder, enum expr_code code,
                                      const struct expr *left, const struct expr *right) {
  return left && right ? expr_commuted(builder->arena, code, builder->goal.to, left, right) : NULL;
}

static bool shifts_by_constant(const struct expr *value) {
  return value->code >= EXPR_ASHIFT && value->code <= EXPR_ASHIFTRT &&
         value->operand[1]->code == EXPR_CONST && value->operand[1]->value < value->width;
}

/* A wide value that agrees with `value` in the bits of `mask`, and holds anything in the others. */
static const struct expr *loose(const struct builder *builder, const struct expr *value,
                                uint64_t mask) {
  if (value->code == EXPR_REG)
    return expr_reg(builder->arena, builder->goal.to, value->reg);
  if (value->code == EXPR_NOT && value->operand[0]->code == EXPR_REG)
    return expr_unary(builder->arena, EXPR_NOT, builder->goal.to,
                      loose(builder, value->operand[0], mask));
  if (!shifts_by_constant(value) || value->operand[0]->code != EXPR_REG)
    return NULL;
  const unsigned count = (unsigned)value->operand[1]->value;
  const bool left = value->code == EXPR_ASHIFT;
  const unsigned present = value->width < builder->goal.to ? value->width : builder->goal.to;
  if (count + (left ? 1 : bit_length(mask)) > present)
    return NULL;
  return wide_binary(builder, left ? EXPR_ASHIFT : EXPR_LSHIFTRT,
                     loose(builder, value->operand[0], mask), value->operand[1]);
}

static const struct expr *masked(const struct builder *builder, const struct expr *value) {
  uint64_t mask = low_mask(builder->goal.from);
  if (value->code == EXPR_AND && value->operand[1]->code == EXPR_CONST) {
    mask &= value->operand[1]->value;
    value = value->operand[0];
  }
  if (shifts_by_constant(value) && value->code == EXPR_ASHIFT)
    mask &= ~low_mask((unsigned)value->operand[1]->value);
  if (shifts_by_constant(value) && value->code == EXPR_LSHIFTRT)
    mask &= low_mask(value->width - (unsigned)value->operand[1]->value);
  return wide_binary(builder, EXPR_AND, loose(builder, value, mask),
                     expr_const(builder->arena, builder->goal.to, mask));
}

/* A right shift as a field of its operand, which is the only way that z spells it. */
static const struct expr *extracted(const struct builder *builder, const struct expr *value) {
  if (value->code == EXPR_ZERO_EXTRACT && value->size <= builder->goal.from &&
      value->position + value->size <= builder->goal.to && value->operand[0]->code == EXPR_REG) {
    struct expr *field = expr_copy(builder->arena, value);
    field->width = (uint8_t)builder->goal.to;
    field->operand[0] = loose(builder, value->operand[0], 0);
    return field;
  }
  if (!shifts_by_constant(value) || value->code != EXPR_LSHIFTRT)
    return NULL;
  const uint8_t count = (uint8_t)value->operand[1]->value;
  const struct expr field = {.code = EXPR_ZERO_EXTRACT,
                             .operand_count = 1,
                             .position = count,
                             .size = (uint8_t)(value->width - count),
                             .operand = {value->operand[0]}};
  return extracted(builder, &field);
}

static const struct expr *wrapped(const struct builder *builder, const struct expr *value) {
  const struct extension goal = builder->goal;
  if (value->code == EXPR_CONST)
    return expr_extend(builder->arena, goal.is_signed, goal.to,
                       expr_const(builder->arena, goal.from, value->value));
  if (value->code == EXPR_REG)
    value = expr_reg(builder->arena, goal.from, value->reg);
  if (value->code == EXPR_ZERO_EXTEND || value->code == EXPR_SIGN_EXTEND) {
    const struct expr *inner = value->operand[0];
    const bool is_signed = value->code == EXPR_SIGN_EXTEND;
    if (inner->width < goal.from)
      return is_signed && !goal.is_signed ? NULL
                                          : expr_extend(builder->arena, is_signed, goal.to, inner);
    value = inner;
  }
  if (expr_is_condition(value->code)) {
    struct expr *truth = expr_copy(builder->arena, value);
    truth->width = (uint8_t)goal.to;
    return truth;
  }
  if (value->width >= goal.to ||
      !fact_is_extended(fact_of(builder->insn, value), goal.from, goal.is_signed))
    return NULL;
  return expr_extend(builder->arena, goal.is_signed, goal.to, value);
}

static bool shift_inherits(const struct builder *builder, const struct expr *shift) {
  const struct extension goal = builder->goal;
  if (!shifts_by_constant(shift))
    return false;
  const unsigned count = (unsigned)shift->operand[1]->value;
  if (shift->code != EXPR_ASHIFT)
    return shift->width == goal.from && goal.is_signed == (shift->code == EXPR_ASHIFTRT);
  if (goal.is_signed && is_exact(builder, shift))
    return true;
  return count < goal.from && fact_is_extended(narrow_fact(builder, shift->operand[0]),
                                               goal.from - count, goal.is_signed);
}

static const struct expr *inherited(struct builder *builder, const struct expr *value);

static const struct expr *inherited_pair(struct builder *builder, const struct expr *value) {
  const struct expr *operands[2];
  for (unsigned i = 0; i < 2; i++) {
    const bool is_cleared = value->code == EXPR_AND && !builder->goal.is_signed &&
                            i != builder->cleared_operand && value->operand[i]->code != EXPR_CONST;
    operands[i] = is_cleared ? loose(builder, value->operand[i], low_mask(builder->goal.from))
                             : inherited(builder, value->operand[i]);
  }
  return wide_binary(builder, value->code, operands[0], operands[1]);
}

static const struct expr *inherited_unary(struct builder *builder, const struct expr *value) {
  const struct extension goal = builder->goal;
  if (!goal.is_signed || (value->code == EXPR_NEG &&
                          !fact_cannot_overflow(EXPR_MINUS, fact_constant(goal.from, 0),
                                                narrow_fact(builder, value->operand[0]), true)))
    return NULL;
  const struct expr *operand = inherited(builder, value->operand[0]);
  return operand ? expr_unary(builder->arena, value->code, goal.to, operand) : NULL;
}

static const struct expr *inherited(struct builder *builder, const struct expr *value) {
  switch (value->code) {
  case EXPR_REG:
    if (builder->form.need_count == MAX_FORM_NEEDS)
      return NULL;
    builder->form.needs[builder->form.need_count++] = value->reg;
    return expr_reg(builder->arena, builder->goal.to, value->reg);
  case EXPR_NOT:
  case EXPR_NEG:
    return inherited_unary(builder, value);
  case EXPR_AND:
  case EXPR_IOR:
  case EXPR_XOR:
    return inherited_pair(builder, value);
  case EXPR_PLUS:
  case EXPR_MINUS:
  case EXPR_MULT:
    return (builder->goal.is_signed && is_exact(builder, value)) ||
                   fact_cannot_overflow(value->code, narrow_fact(builder, value->operand[0]),
                                        narrow_fact(builder, value->operand[1]),
                                        builder->goal.is_signed)
               ? inherited_pair(builder, value)
               : NULL;
  case EXPR_IF_THEN_ELSE: {
    const struct expr *if_true = inherited(builder, value->operand[1]);
    const struct expr *if_false = inherited(builder, value->operand[2]);
    return if_true && if_false ? expr_choice(builder->arena, value->operand[0], if_true, if_false)
                               : NULL;
  }
  default:
    return shift_inherits(builder, value)
               ? wide_binary(builder, value->code, inherited(builder, value->operand[0]),
                             value->operand[1])
               : wrapped(builder, value);
  }
}

static unsigned offer(struct builder *builder, const struct expr *value, struct wide_form *forms,
                      unsigned count) {
  struct wide_form form = builder->form;
  builder->form.need_count = 0;
  form.value = value;
  form.is_signed = builder->goal.is_signed;
  for (unsigned i = 0; value && i < count; i++)
    if (!forms[i].need_count && expr_equal(forms[i].value, value))
      return count;
  if (value)
    forms[count++] = form;
  return count;
}

unsigned wide_forms(struct arena *arena, const struct insn *insn, const struct expr *value,
                    struct extension goal, struct wide_form forms[MAX_WIDE_FORMS]) {
  struct builder builder = {.arena = arena, .insn = insn, .goal = goal};
  if (value->width < goal.from)
    return 0;
  const bool either_sign = narrow_fact(&builder, value).min >= 0;
  unsigned count = 0;
  for (unsigned flip = 0; flip <= either_sign; flip++) {
    builder.goal.is_signed = goal.is_signed != flip;
    count = offer(&builder, wrapped(&builder, value), forms, count);
    if (!builder.goal.is_signed && value->code != EXPR_REG) {
      count = offer(&builder, masked(&builder, value), forms, count);
      count = offer(&builder, extracted(&builder, value), forms, count);
    }
  }
  for (unsigned flip = 0; flip <= either_sign; flip++) {
    builder.goal.is_signed = goal.is_signed != flip;
    const unsigned choices = value->code == EXPR_AND && !builder.goal.is_signed ? 2 : 1;
    for (builder.cleared_operand = 0; builder.cleared_operand < choices; builder.cleared_operand++)
      count = offer(&builder, inherited(&builder, value), forms, count);
  }
  return count;
}

/* The operand's sign is chosen so that a sum that wraps lands among the negative values. */
bool nonnegative_form(struct arena *arena, const struct expr *value, struct extension goal,
                      struct wide_form *form) {
  if (value->code != EXPR_PLUS || value->width != goal.from ||
      value->operand[1]->code != EXPR_CONST)
    return false;
  const struct expr *operand = value->operand[0];
  const bool is_signed = sign_extend(value->operand[1]->value, goal.from) > 0;
  const bool in_register = operand->code == EXPR_REG;
  *form = (struct wide_form){
      .value = expr_binary(arena, EXPR_PLUS, goal.to,
                           in_register ? expr_reg(arena, goal.to, operand->reg)
                                       : expr_extend(arena, is_signed, goal.to, operand),
                           expr_extend(arena, true, goal.to, value->operand[1])),
      .is_signed = is_signed,
      .needs = {operand->reg},
      .need_count = in_register,
      .is_partial = true};
  return true;
}
