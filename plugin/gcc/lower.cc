/* Writes expressions and effects as RTL. */
#include "gcc/lifted.h"
#include "gcc/operators.h"

static rtx_code code_of(expr_code code) {
  switch (code) {
#define LOWER(name)                                                                                \
  case EXPR_##name:                                                                                \
    return name;
    SHARED_OPERATORS(LOWER)
#undef LOWER
  default:
    return UNKNOWN;
  }
}

/* A condition that is tested, not stored, has no mode. */
static machine_mode mode_of(const expr *value) {
  if (value->flag_mode)
    return family_machine_mode(value->flag_mode);
  return value->width == 1 ? VOIDmode : int_mode_for_size(value->width, 0).else_void();
}

static rtx lower_register(lifted_function &function, reg_id reg, machine_mode mode) {
  const unsigned regno = function.regno_of[reg];
  if (regno == INVALID_REGNUM) /* A spill slot is written as the MEM that it is. */
    return NULL_RTX;
  /* Elimination knows the frame and argument pointers only whole. */
  if (!reload_completed && (regno == FRAME_POINTER_REGNUM || regno == ARG_POINTER_REGNUM))
    return lowpart_subreg(mode, gen_rtx_REG(Pmode, regno), Pmode);
  if (register_is_hard(reg))
    return targetm.hard_regno_mode_ok(regno, mode) && hard_regno_nregs(regno, mode) == 1
               ? gen_rtx_REG(mode, regno)
               : NULL_RTX;
  rtx pseudo = regno_reg_rtx[regno];
  if (GET_MODE(pseudo) == mode)
    return pseudo;
  return GET_MODE_CLASS(mode) == MODE_INT ? lowpart_subreg(mode, pseudo, GET_MODE(pseudo))
                                          : NULL_RTX;
}

/* An address that updates its base keeps that form, so it must still be the same address. */
static rtx lower_mem(lifted_function &function, const expr *access) {
  rtx origin = static_cast<rtx>(access->origin);
  rtx address = lower_expr(function, access->operand[0]);
  if (!origin || !address || GET_MODE(origin) != mode_of(access))
    return NULL_RTX;
  const rtx_code form = access->size == UPDATE_BY_SUM ? PRE_MODIFY : GET_CODE(XEXP(origin, 0));
  if (form == PRE_INC || form == PRE_DEC)
    address = gen_rtx_fmt_e(form, Pmode, XEXP(address, 0));
  else if (form == PRE_MODIFY)
    address = gen_rtx_PRE_MODIFY(Pmode, copy_rtx(XEXP(address, 0)), address);
  rtx copy = shallow_copy_rtx(origin);
  XEXP(copy, 0) = address;
  return copy;
}

static rtx lower_field(rtx_code code, machine_mode mode, rtx source, const expr *field) {
  const unsigned start =
      BITS_BIG_ENDIAN ? field->operand[0]->width - field->size - field->position : field->position;
  return gen_rtx_fmt_eee(code, mode, source, GEN_INT(field->size), GEN_INT(start));
}

static rtx lower_operation(lifted_function &function, const expr *value, machine_mode mode) {
  const rtx_code code =
      value->code == EXPR_OTHER ? GET_CODE(static_cast<rtx>(value->origin)) : code_of(value->code);
  rtx operands[EXPR_MAX_OPERANDS] = {};
  for (unsigned i = 0; i < value->operand_count; i++) {
    operands[i] = lower_expr(function, value->operand[i]);
    if (!operands[i])
      return NULL_RTX;
  }
  if (code == UNKNOWN || !value->operand_count)
    return NULL_RTX;
  if (code == ZERO_EXTRACT || code == SIGN_EXTRACT)
    return lower_field(code, mode, operands[0], value);
  if (code == TRUNCATE && !CONSTANT_P(operands[0]) && !SUBREG_P(operands[0]))
    return gen_lowpart_SUBREG(mode, operands[0]);
  if (value->operand_count == 1)
    return CONST_INT_P(operands[0]) ? NULL_RTX : gen_rtx_fmt_e(code, mode, operands[0]);
  return value->operand_count == 2
             ? gen_rtx_fmt_ee(code, mode, operands[0], operands[1])
             : gen_rtx_fmt_eee(code, mode, operands[0], operands[1], operands[2]);
}

rtx lower_expr(lifted_function &function, const expr *value) {
  const machine_mode mode = mode_of(value);
  if (value->code == EXPR_CONST)
    return GEN_INT(sign_extend(value->value, value->width));
  if (value->code == EXPR_OTHER && !value->operand_count)
    return value->origin ? copy_rtx(static_cast<rtx>(value->origin)) : NULL_RTX;
  if (mode == VOIDmode && !expr_is_condition(value->code))
    return NULL_RTX;
  if (value->code == EXPR_REG)
    return lower_register(function, value->reg, mode);
  return value->code == EXPR_MEM ? lower_mem(function, value)
                                 : lower_operation(function, value, mode);
}

/* RTL can insert only into the register that it sets. */
static rtx lower_insertion(lifted_function &function, const effect &change) {
  const expr *insert = change.value;
  const expr *source = insert->operand[1];
  rtx whole = lower_expr(function, change.target);
  rtx value = lower_expr(function, source);
  if (!whole || !value || !expr_equal(change.target, insert->operand[0]))
    return NULL_RTX;
  if (insert->position || source->width != insert->size)
    return gen_rtx_SET(lower_field(ZERO_EXTRACT, GET_MODE(whole), whole, insert), value);
  rtx low = lower_register(function, change.target->reg, mode_of(source));
  return low ? gen_rtx_SET(gen_rtx_STRICT_LOW_PART(VOIDmode, low), value) : NULL_RTX;
}

rtx lower_effect(lifted_function &function, const effect &change) {
  if (change.kind == EFFECT_SET && change.value->code == EXPR_INSERT)
    return lower_insertion(function, change);
  rtx target = lower_expr(function, change.target);
  if (change.kind == EFFECT_CLOBBER)
    return target ? gen_rtx_CLOBBER(VOIDmode, target) : NULL_RTX;
  rtx value = lower_expr(function, change.value);
  if (!target || !value)
    return NULL_RTX;
  if (change.kind == EFFECT_BRANCH)
    return gen_rtx_SET(pc_rtx, gen_rtx_IF_THEN_ELSE(VOIDmode, value, target, pc_rtx));
  return gen_rtx_SET(target, value);
}
