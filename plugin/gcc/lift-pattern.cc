/* Lifts sets, stores, branches and the scalar expressions in them. */
#include "gcc/pattern-lifter.h"

static unsigned flag_mode_of(machine_mode mode) {
  for (unsigned index = 1, count = family_flag_modes().size(); index < count; index++)
    if (family_machine_mode(index) == mode)
      return index;
  return 0;
}

/* Whether it is a count of leading or trailing zeros that gives the width for 0. */
static bool counts_zero(const_rtx x) {
  scalar_int_mode mode;
  int value = 0;
  if ((GET_CODE(x) != CLZ && GET_CODE(x) != CTZ) || !is_int_mode(GET_MODE(x), &mode) ||
      GET_MODE(XEXP(x, 0)) != mode)
    return false;
  const bool is_defined = GET_CODE(x) == CLZ ? CLZ_DEFINED_VALUE_AT_ZERO(mode, value)
                                             : CTZ_DEFINED_VALUE_AT_ZERO(mode, value);
  return is_defined && value == GET_MODE_BITSIZE(mode);
}

/* The allocator also spills integers to floating-point and vector registers. */
static bool moves_doubleword(const_rtx pattern) {
  return reload_completed && BITS_PER_WORD == 64 && GET_CODE(pattern) == SET &&
         GET_MODE(SET_DEST(pattern)) == DImode &&
         (REG_P(SET_SRC(pattern)) ||
          (MEM_P(SET_SRC(pattern)) && !MEM_READONLY_P(SET_SRC(pattern))));
}

insn *pattern_lifter::lift(rtx pattern) {
  is_move = moves_doubleword(pattern);
  if (GET_CODE(pattern) != PARALLEL)
    understood = GET_CODE(pattern) == SET && element(pattern);
  else if (!block_operation(pattern))
    for (int i = 0; i < XVECLEN(pattern, 0); i++)
      understood &= element(XVECEXP(pattern, 0, i));
  if (!understood || !has_set)
    return nullptr;
  insn *lifted = insn_create(function.graph, effects, count);
  for (const reg_id reg : fixed_reads)
    insn_add_read(function.graph, lifted, reg);
  lifted->traits |= traits;
  return lifted;
}

/* Whether `x` mentions a register that can change, or a label, whose uses GCC counts. */
bool pattern_lifter::has_moving_parts(const_rtx x) {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX(part, array, x, ALL) {
    if (REG_P(*part))
      fixed_reads.safe_push(lift_register(function, REGNO(*part)));
    if (GET_CODE(*part) == LABEL_REF ||
        (REG_P(*part) && function.graph->registers[fixed_reads.last()].kind != REGISTER_FIXED))
      return true;
  }
  return false;
}

expr *pattern_lifter::node(expr_code code, unsigned width) {
  return expr_node(memory, code, width);
}

const expr *pattern_lifter::with(expr *parent, const expr *operand) {
  if (!operand)
    return nullptr;
  parent->operand[parent->operand_count++] = operand;
  return parent;
}

bool pattern_lifter::add(effect_kind kind, const expr *target, const expr *value, bool implied) {
  if (!target || (!value && kind != EFFECT_CLOBBER) || count == INSN_MAX_EFFECTS)
    return false;
  if (target->code == EXPR_REG) {
    if (function.graph->registers[target->reg].kind == REGISTER_FIXED)
      return false;
    for (unsigned i = 0; i < count; i++)
      if (effects[i].target->code == EXPR_REG && effects[i].target->reg == target->reg)
        return implied && effects[i].implied; /* One MEM may stand in a pattern twice. */
  }
  effects[count++] = {kind, target, value, implied};
  return true;
}

const expr *pattern_lifter::reg(rtx x) {
  const machine_mode mode = GET_MODE(x);
  if (SUBREG_P(x) && !subreg_lowpart_p(x))
    return nullptr;
  rtx inner = SUBREG_P(x) ? SUBREG_REG(x) : x;
  if (!REG_P(inner) || REG_NREGS(inner) != 1)
    return nullptr;
  const reg_id id = lift_register(function, REGNO(inner));
  const register_info &info = function.graph->registers[id];
  if (is_move && mode == DImode && register_is_hard(id) && info.kind == REGISTER_OTHER &&
      info.bank == BANK_OTHER)
    return expr_reg(memory, 64, id);
  if (info.kind == REGISTER_OTHER || (HARD_REGISTER_P(inner) && info.bank == BANK_OTHER))
    return nullptr;
  if (const unsigned flag_mode = info.kind == REGISTER_FLAGS ? flag_mode_of(mode) : 0)
    return expr_flags(memory, flag_mode, id);
  const unsigned width = info.kind == REGISTER_FLAGS ? 0 : width_of(mode);
  return width && width <= BITS_PER_WORD ? expr_reg(memory, width, id) : nullptr;
}

const expr *pattern_lifter::updating_address(rtx address, machine_mode accessed) {
  const expr *base = reg(XEXP(address, 0));
  if (!base)
    return nullptr;
  const HOST_WIDE_INT size = GET_MODE_UNIT_SIZE(accessed);
  const expr *step = expr_const(memory, base->width, GET_CODE(address) == PRE_INC ? size : -size);
  const expr *moved = GET_CODE(address) == PRE_MODIFY
                          ? integer(XEXP(address, 1), base->width)
                          : expr_binary(memory, EXPR_PLUS, base->width, base, step);
  return add(EFFECT_SET, base, moved, true) ? moved : nullptr;
}

const expr *pattern_lifter::mem(rtx x) { return mem(x, width_of(GET_MODE(x))); }

const expr *pattern_lifter::mem(rtx x, unsigned width) {
  if (MEM_VOLATILE_P(x) || !width || in_address)
    return nullptr;
  const slot_access spill = spill_slot_under(x);
  if (spill.slot != NO_REGISTER && !spill.is_low_part)
    return nullptr;
  rtx address = XEXP(x, 0);
  const rtx_code code = GET_CODE(address);
  expr *made = node(EXPR_MEM, width);
  made->reg = spill.is_low_part ? spill.slot : 0;
  made->origin = x;
  made->size = code == PRE_MODIFY                   ? UPDATE_BY_SUM
               : GET_RTX_CLASS(code) == RTX_AUTOINC ? UPDATE_BY_WIDTH
                                                    : UPDATE_NONE;
  in_address = true;
  const expr *lifted = code == PRE_INC || code == PRE_DEC || code == PRE_MODIFY
                           ? updating_address(address, GET_MODE(x))
                           : integer(address, width_of(Pmode));
  in_address = false;
  return with(made, lifted);
}

const expr *pattern_lifter::load(rtx x) {
  rtx constant = MEM_READONLY_P(x) ? avoid_constant_pool_reference(x) : x;
  if (CONST_INT_P(constant) && width_of(GET_MODE(x)) && !has_moving_parts(x)) {
    traits |= TRAIT_READS_POOL;
    return integer(constant, width_of(GET_MODE(x)));
  }
  return mem(x);
}

const expr *pattern_lifter::symbol(rtx x, unsigned width) {
  const unsigned next = function.symbols.elements();
  bool known = false;
  unsigned &number = function.symbols.get_or_insert(x, &known);
  number = known ? number : next;
  expr *made = node(EXPR_OTHER, width);
  made->value = NUM_RTX_CODE + number;
  made->size = GET_CODE(x);
  made->origin = x;
  return made;
}

/* A part of an address counts as a symbol if nothing in it can change. */
const expr *pattern_lifter::other(rtx x, unsigned width) {
  const rtx_code code = GET_CODE(x);
  if (CONSTANT_P(x) || (code == UNSPEC && in_address))
    return has_moving_parts(x) ? nullptr : symbol(x, width);
  if (code != LO_SUM && code != SMIN && code != SMAX && code != UMIN && code != UMAX)
    return nullptr;
  expr *made = node(EXPR_OTHER, width);
  made->value = code;
  made->origin = x;
  return with(made, integer(XEXP(x, 0), width)) ? with(made, integer(XEXP(x, 1), width)) : nullptr;
}

const expr *pattern_lifter::extract(expr_code code, rtx x, const expr *source) {
  if (!source || source->code == EXPR_MEM || source->flag_mode || !CONST_INT_P(XEXP(x, 1)) ||
      !CONST_INT_P(XEXP(x, 2)))
    return nullptr;
  const HOST_WIDE_INT size = INTVAL(XEXP(x, 1));
  const HOST_WIDE_INT start = INTVAL(XEXP(x, 2));
  expr *made = node(code, code == EXPR_INSERT ? source->width : width_of(GET_MODE(x)));
  if (size < 1 || size > made->width || start < 0 || start > source->width - size)
    return nullptr;
  made->size = size;
  made->position = BITS_BIG_ENDIAN ? source->width - size - start : start;
  return with(made, source);
}

const expr *pattern_lifter::relation(expr *made, rtx x) {
  rtx left = XEXP(x, 0);
  rtx right = XEXP(x, 1);
  if (GET_MODE_CLASS(GET_MODE(left)) == MODE_CC)
    return made->code != EXPR_COMPARE && right == const0_rtx && with(made, reg(left))
               ? with(made, expr_const(memory, 64, 0))
               : nullptr;
  const unsigned width = width_of(GET_MODE(CONST_INT_P(left) ? right : left));
  return with(made, integer(left, width)) ? with(made, integer(right, width)) : nullptr;
}

const expr *pattern_lifter::condition(rtx x) {
  const expr_code code = operator_of(GET_CODE(x));
  return expr_is_condition(code) ? relation(node(code, 1), x) : nullptr;
}

const expr *pattern_lifter::any_integer(rtx x, unsigned width_if_constant) {
  return integer(x, CONST_INT_P(x) ? width_if_constant : width_of(GET_MODE(x)));
}

const expr *pattern_lifter::resized(expr_code code, rtx operand, unsigned width) {
  const unsigned from = width_of(GET_MODE(operand));
  const bool fits = code == EXPR_TRUNCATE ? from > width : from < width;
  return fits ? with(node(code, width), integer(operand, from)) : nullptr;
}

const expr *pattern_lifter::operation(rtx x, unsigned width) {
  const expr_code code = operator_of(GET_CODE(x));
  if (code == EXPR_OTHER)
    return other(x, width);
  if (code == EXPR_ZERO_EXTEND || code == EXPR_SIGN_EXTEND || code == EXPR_TRUNCATE)
    return resized(code, XEXP(x, 0), width);
  if (code == EXPR_ZERO_EXTRACT || code == EXPR_SIGN_EXTRACT)
    return extract(code, x, any_integer(XEXP(x, 0), 0));
  expr *made = node(code, width);
  if (expr_is_condition(code))
    return relation(made, x);
  for (int i = 0; i < GET_RTX_LENGTH(GET_CODE(x)); i++) {
    const bool any_width = (code >= EXPR_CLZ && code <= EXPR_PARITY) ||
                           (code >= EXPR_ASHIFT && code <= EXPR_ROTATE && i == 1);
    const expr *operand = code == EXPR_IF_THEN_ELSE && !i ? condition(XEXP(x, i))
                          : any_width                     ? any_integer(XEXP(x, i), width)
                                                          : integer(XEXP(x, i), width);
    if (code == EXPR_COMPARE || !with(made, operand))
      return nullptr;
  }
  made->size = counts_zero(x) ? width : 0;
  return made;
}

const expr *pattern_lifter::integer(rtx x, unsigned width) {
  if (!width)
    return nullptr;
  if (CONST_INT_P(x))
    return sign_extend(INTVAL(x), width) == INTVAL(x) ? expr_const(memory, width, INTVAL(x))
                                                      : nullptr;
  if (width_of(GET_MODE(x)) != width)
    return nullptr;
  if (MEM_P(x))
    return load(x);
  if (SUBREG_P(x) && is_pair(SUBREG_REG(x)))
    return in_address ? nullptr : part_of_pair(x, width);
  if (SUBREG_P(x) && !OBJECT_P(SUBREG_REG(x)))
    return subreg_lowpart_p(x) ? resized(EXPR_TRUNCATE, SUBREG_REG(x), width) : nullptr;
  return REG_P(x) || SUBREG_P(x) ? reg(x) : operation(x, width);
}

const expr *pattern_lifter::flags(rtx x, const expr *target) {
  if (flag_mode_of(GET_MODE(x)) != target->flag_mode)
    return nullptr;
  if (GET_CODE(x) != COMPARE)
    return reg(x);
  expr *made = node(EXPR_COMPARE, 64);
  made->flag_mode = family_true_flag_mode(x, target->flag_mode);
  return relation(made, x);
}

bool pattern_lifter::branch(rtx choice) {
  if (GET_CODE(choice) != IF_THEN_ELSE || XEXP(choice, 2) != pc_rtx)
    return false;
  rtx destination = XEXP(choice, 1);
  return (GET_CODE(destination) == LABEL_REF || ANY_RETURN_P(destination)) &&
         add(EFFECT_BRANCH, symbol(destination, 1), condition(XEXP(choice, 0)));
}

bool pattern_lifter::insertion(rtx field, rtx source) {
  const expr *target = reg(XEXP(field, 0));
  if (!target || target->flag_mode)
    return false;
  const expr *insert = nullptr;
  if (GET_CODE(field) == ZERO_EXTRACT) {
    insert = extract(EXPR_INSERT, field, target);
  } else if (target->width < function.graph->registers[target->reg].width) {
    expr *low = node(EXPR_INSERT, function.graph->registers[target->reg].width);
    low->size = target->width;
    target = expr_reg(memory, low->width, target->reg);
    insert = with(low, target);
  }
  const expr *value = insert ? any_integer(source, insert->width) : nullptr;
  return value && value->width >= insert->size &&
         add(EFFECT_SET, target, with(expr_copy(memory, insert), value));
}

const expr *pattern_lifter::bytes(rtx x, unsigned offset, unsigned size) {
  return side_effects_p(x) ? nullptr : mem(bytes_of(x, offset, size), 8 * size);
}

/* A copy, a clearing or logic, as stores of up to a doubleword each. They happen at once and the
 * instruction goes byte by byte, which is the same if its operands are seen not to overlap. */
bool pattern_lifter::block_operation(rtx pattern) {
  rtx set = XVECEXP(pattern, 0, 0);
  rtx length = XVECLEN(pattern, 0) > 1 ? XVECEXP(pattern, 0, 1) : set;
  if (reload_completed || GET_CODE(set) != SET || !MEM_P(SET_DEST(set)) ||
      GET_MODE(SET_DEST(set)) != BLKmode || GET_CODE(length) != USE ||
      !CONST_INT_P(XEXP(length, 0)) || !IN_RANGE(INTVAL(XEXP(length, 0)), 1, 16))
    return false;
  const unsigned size = INTVAL(XEXP(length, 0));
  rtx target = SET_DEST(set);
  const expr_code code = operator_of(GET_CODE(SET_SRC(set)));
  const bool is_logic =
      code >= EXPR_AND && code <= EXPR_XOR && rtx_equal_p(XEXP(SET_SRC(set), 0), target);
  rtx source = is_logic ? XEXP(SET_SRC(set), 1) : SET_SRC(set);
  poly_int64 to = 0, from = 0;
  understood = source == const0_rtx || (MEM_P(source) &&
                                        rtx_equal_p(strip_offset(XEXP(target, 0), &to),
                                                    strip_offset(XEXP(source, 0), &from)) &&
                                        !ranges_maybe_overlap_p(to, size, from, size));
  for (unsigned done = 0; done < size && understood; done += 8) {
    const unsigned part = MIN(size - done, 8);
    const expr *stored = bytes(target, done, part);
    const expr *value = MEM_P(source) ? bytes(source, done, part) : integer(source, 8 * part);
    has_set = understood =
        stored && value &&
        add(EFFECT_STORE, stored,
            is_logic ? expr_binary(memory, code, 8 * part, stored, value) : value);
  }
  for (int i = 2; i < XVECLEN(pattern, 0); i++)
    understood &= GET_CODE(XVECEXP(pattern, 0, i)) == CLOBBER && element(XVECEXP(pattern, 0, i));
  return true;
}

/* GCC's own passes see only the first byte of this, so it waits until they are done. */
bool pattern_lifter::store_under_mask(rtx field, rtx source) {
  const expr *value = REG_P(source) ? reg(source) : nullptr;
  if (!reload_completed || !value || XEXP(field, 1) != GEN_INT(24) || XEXP(field, 2) != const0_rtx)
    return false;
  return add(EFFECT_STORE, bytes(XEXP(field, 0), 0, 3), with(node(EXPR_TRUNCATE, 24), value));
}

bool pattern_lifter::element(rtx x) {
  if (GET_CODE(x) == CLOBBER)
    return GET_CODE(XEXP(x, 0)) == SCRATCH || add(EFFECT_CLOBBER, reg(XEXP(x, 0)), nullptr);
  if (GET_CODE(x) != SET)
    return false;
  has_set = true;
  rtx destination = SET_DEST(x);
  if (destination == pc_rtx)
    return branch(SET_SRC(x));
  const machine_mode mode = GET_MODE(destination);
  if (REG_P(destination) && has_integer_lanes(mode) && !is_byte_vector(mode))
    return !REG_P(SET_SRC(x)) && add(EFFECT_SET, lane(destination, mode), lane(SET_SRC(x), mode));
  if (is_short_vector(mode) && (MEM_P(destination) || REG_P(destination)))
    return !(REG_P(destination) && REG_P(SET_SRC(x))) &&
           add(MEM_P(destination) ? EFFECT_STORE : EFFECT_SET, packed(destination),
               packed(SET_SRC(x)));
  if (is_pair(destination))
    return add(EFFECT_SET, token(destination), pair(SET_SRC(x)));
  if (is_pair_in_memory(destination))
    return store_pair(destination, SET_SRC(x));
  if (reload_completed && mode == TImode && MEM_P(destination) && REG_P(SET_SRC(x)) &&
      REG_NREGS(SET_SRC(x)) == 2)
    return spill_pair(destination, SET_SRC(x));
  if (is_word_of_pair(destination))
    return set_word_of_pair(destination, SET_SRC(x));
  if (GET_CODE(destination) == ZERO_EXTRACT && MEM_P(XEXP(destination, 0)))
    return store_under_mask(destination, SET_SRC(x));
  if (GET_CODE(destination) == ZERO_EXTRACT || GET_CODE(destination) == STRICT_LOW_PART)
    return insertion(destination, SET_SRC(x));
  const expr *target = MEM_P(destination) ? mem(destination) : reg(destination);
  return target &&
         add(MEM_P(destination) ? EFFECT_STORE : EFFECT_SET, target,
             target->flag_mode ? flags(SET_SRC(x), target) : integer(SET_SRC(x), target->width));
}

insn *lift_pattern(lifted_function &function, rtx pattern) {
  return pattern_lifter(function).lift(pattern);
}
