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
  return GET_MODE_CLASS(mode) == MODE_INT && function.graph->registers[reg].kind != REGISTER_OTHER
             ? lowpart_subreg(mode, pseudo, GET_MODE(pseudo))
             : NULL_RTX;
}

rtx bytes_of(rtx mem, unsigned offset, unsigned size) {
  const machine_mode mode = pow2p_hwi(size) && size <= 8
                                ? machine_mode(int_mode_for_size(8 * size, 0).require())
                                : E_BLKmode;
  const bool is_inside = MEM_SIZE_KNOWN_P(mem) && known_le(offset + size, MEM_SIZE(mem));
  rtx part = shallow_copy_rtx(adjust_address_nv(mem, mode, offset));
  if (!is_inside) {
    const unsigned alignment = MEM_ALIGN(part);
    part = gen_rtx_MEM(mode, XEXP(part, 0));
    set_mem_addr_space(part, MEM_ADDR_SPACE(mem));
    set_mem_align(part, alignment);
  }
  set_mem_size(part, size);
  return part;
}

static bool is_badly_aligned(const_rtx mem) {
  const machine_mode mode = GET_MODE(mem);
  return MEM_ALIGN(mem) < GET_MODE_ALIGNMENT(mode) &&
         (STRICT_ALIGNMENT || targetm.slow_unaligned_access(mode, MEM_ALIGN(mem)));
}

static rtx updating(rtx address, machine_mode accessed) {
  if (GET_CODE(address) != PLUS || !REG_P(XEXP(address, 0)))
    return NULL_RTX;
  const HOST_WIDE_INT step = CONST_INT_P(XEXP(address, 1)) ? INTVAL(XEXP(address, 1)) : 0;
  return abs_hwi(step) == GET_MODE_UNIT_SIZE(accessed)
             ? gen_rtx_fmt_e(step > 0 ? PRE_INC : PRE_DEC, Pmode, XEXP(address, 0))
             : gen_rtx_PRE_MODIFY(Pmode, XEXP(address, 0), address);
}

static rtx lower_bytes(lifted_function &function, const expr *access, unsigned size) {
  rtx address = lower_expr(function, access->operand[0]);
  if (!access->origin || !address)
    return NULL_RTX;
  rtx origin = static_cast<rtx>(access->origin);
  rtx made = expr_is_reshaped(access) || 8 * size != access->width
                 ? bytes_of(origin, MAX(access->value, 1) - 1, size)
                 : shallow_copy_rtx(origin);
  XEXP(made, 0) = access->size ? updating(address, GET_MODE(made)) : address;
  return XEXP(made, 0) ? made : NULL_RTX;
}

static rtx lower_mem(lifted_function &function, const expr *access) {
  rtx made = lower_bytes(function, access, access->width / 8);
  return made && GET_MODE(made) == mode_of(access) &&
                 !(expr_is_reshaped(access) && is_badly_aligned(made))
             ? made
             : NULL_RTX;
}

static rtx lower_block(lifted_function &function, const expr *first, unsigned size) {
  rtx block = first->code == EXPR_MEM ? lower_bytes(function, first, size) : NULL_RTX;
  if (block) {
    PUT_MODE(block, BLKmode);
    set_mem_size(block, size);
  }
  return block;
}

rtx lower_block_operation(lifted_function &function, const effect *effects, unsigned count) {
  unsigned size = 0;
  for (const effect &each : make_array_slice(effects, count)) {
    if (each.kind != EFFECT_STORE && each.kind != EFFECT_CLOBBER)
      return NULL_RTX;
    size += each.kind == EFFECT_STORE ? each.target->width / 8 : 0;
  }
  if (effects->kind != EFFECT_STORE || (8 * size == effects->target->width && pow2p_hwi(size) &&
                                        !expr_contains(effects->value, EXPR_MEM)))
    return NULL_RTX;
  const expr *value = effects->value;
  const bool is_logic = value->code >= EXPR_AND && value->code <= EXPR_XOR;
  rtx from = value->code == EXPR_CONST && !value->value
                 ? const0_rtx
                 : lower_block(function, is_logic ? value->operand[1] : value, size);
  rtx to = from ? lower_block(function, effects->target, size) : NULL_RTX;
  if (!to)
    return NULL_RTX;
  rtx set = gen_rtx_SET(
      to, is_logic ? gen_rtx_fmt_ee(code_of(value->code), BLKmode, copy_rtx(to), from) : from);
  return gen_rtx_PARALLEL(VOIDmode, gen_rtvec(2, set, gen_rtx_USE(VOIDmode, GEN_INT(size))));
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
  if (code == TRUNCATE && expr_is_word_of_pair(value->operand[0]))
    return lowpart_subreg(mode, operands[0], DImode);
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
  if (expr_is_pair(value))
    return NULL_RTX;
  if (expr_is_word_of_pair(value)) {
    rtx whole = value->operand[0]->code == EXPR_REG
                    ? regno_reg_rtx[function.regno_of[value->operand[0]->reg]]
                    : NULL_RTX;
    if (!whole || GET_MODE(whole) != TImode)
      return NULL_RTX;
    return value->value == OTHER_HIGH_WORD ? gen_highpart(DImode, whole)
                                           : gen_lowpart(DImode, whole);
  }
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

static rtx lower_store_under_mask(lifted_function &function, const effect &change) {
  const expr *whole = change.value->operand[0];
  rtx first = lower_bytes(function, change.target, 3);
  if (!first || change.value->code != EXPR_TRUNCATE || whole->code != EXPR_REG)
    return NULL_RTX;
  PUT_MODE(first, QImode);
  set_mem_size(first, 3);
  rtx value = lower_expr(function, whole);
  return value ? gen_rtx_SET(gen_rtx_ZERO_EXTRACT(GET_MODE(value), first, GEN_INT(24), const0_rtx),
                             value)
               : NULL_RTX;
}

static rtx lower_lanes(lifted_function &function, const expr *value, machine_mode mode) {
  if (value->width != GET_MODE_UNIT_BITSIZE(mode))
    return NULL_RTX;
  if (value->code == EXPR_REG) {
    rtx whole = regno_reg_rtx[function.regno_of[value->reg]];
    return is_byte_vector(GET_MODE(whole)) ? lowpart_subreg(mode, whole, GET_MODE(whole))
           : GET_MODE(whole) == mode       ? whole
                                           : NULL_RTX;
  }
  if (value->code == EXPR_CONST) {
    rtx constant = gen_const_vec_duplicate(mode, lower_expr(function, value));
    if (general_operand(constant, mode))
      return constant;
    return family_may_use_pool() ? force_const_mem(mode, constant) : NULL_RTX;
  }
  if (value->code != EXPR_MULT)
    return NULL_RTX;
  rtx left = lower_lanes(function, value->operand[0], mode);
  rtx right = lower_lanes(function, value->operand[1], mode);
  return left && right ? gen_rtx_MULT(mode, left, right) : NULL_RTX;
}

/* Only a move into one word. */
static rtx lower_pair(lifted_function &function, const effect &change) {
  arena *memory = function.graph->arena;
  const expr *const *words = change.value->operand;
  for (const bool is_high : {false, true}) {
    if (!expr_equal(words[!is_high], expr_word_of(memory, change.target, !is_high)))
      continue;
    rtx target = lower_expr(function, expr_word_of(memory, change.target, is_high));
    rtx value = lower_expr(function, words[is_high]);
    return target && value ? gen_rtx_SET(target, value) : NULL_RTX;
  }
  return NULL_RTX;
}

rtx lower_effect(lifted_function &function, const effect &change) {
  const machine_mode mode = change.kind == EFFECT_SET && !reload_completed
                                ? GET_MODE(regno_reg_rtx[function.regno_of[change.target->reg]])
                                : E_VOIDmode;
  if (has_integer_lanes(mode)) {
    rtx target = lower_lanes(function, change.target, mode);
    rtx value = target ? lower_lanes(function, change.value, mode) : NULL_RTX;
    return value ? gen_rtx_SET(target, value) : NULL_RTX;
  }
  if (change.kind == EFFECT_SET && expr_is_pair(change.value))
    return lower_pair(function, change);
  if (change.kind == EFFECT_STORE && change.target->width == 24)
    return lower_store_under_mask(function, change);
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
