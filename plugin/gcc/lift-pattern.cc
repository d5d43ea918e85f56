/* Copies one pattern into effects and expressions, operator for operator. Whatever does not fit
 * the rules of graph/expr.h exactly makes the whole insn opaque. */
#include "gcc/lifted.h"
#include "gcc/operators.h"

namespace {

expr_code operator_of(rtx_code code) {
  switch (code) {
#define LIFT(name)                                                                                 \
  case name:                                                                                       \
    return EXPR_##name;
    SHARED_OPERATORS(LIFT)
#undef LIFT
  default:
    return EXPR_OTHER;
  }
}

/* 0 unless it is an integer mode of at most 64 bits. */
unsigned width_of(machine_mode mode) {
  return GET_MODE_CLASS(mode) == MODE_INT && GET_MODE_UNIT_BITSIZE(mode) <= 64
             ? GET_MODE_UNIT_BITSIZE(mode)
             : 0;
}

unsigned flag_mode_of(machine_mode mode) {
  for (unsigned index = 1, count = family_flag_modes().size(); index < count; index++)
    if (family_machine_mode(index) == mode)
      return index;
  return 0;
}

class pattern_lifter {
public:
  explicit pattern_lifter(lifted_function &function)
      : function(function), memory(function.graph->arena) {}

  insn *lift(rtx pattern) {
    if (GET_CODE(pattern) != PARALLEL)
      understood = GET_CODE(pattern) == SET && element(pattern);
    for (int i = 0; GET_CODE(pattern) == PARALLEL && i < XVECLEN(pattern, 0); i++)
      understood &= element(XVECEXP(pattern, 0, i));
    if (!understood || !has_set)
      return nullptr;
    insn *lifted = insn_create(function.graph, effects, count);
    for (const reg_id reg : fixed_reads)
      insn_add_read(function.graph, lifted, reg);
    lifted->traits |= reads_pool ? TRAIT_READS_POOL : 0;
    return lifted;
  }

private:
  lifted_function &function;
  arena *memory;
  effect effects[INSN_MAX_EFFECTS];
  unsigned count = 0;
  bool understood = true, has_set = false, in_address = false, reads_pool = false;
  auto_vec<reg_id, 2> fixed_reads; /* By symbols, whose expressions do not show them. */

  /* Whether `x` mentions a register that can change, or a label, whose uses GCC counts. */
  bool has_moving_parts(const_rtx x) {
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

  expr *node(expr_code code, unsigned width) { return expr_node(memory, code, width); }

  static const expr *with(expr *parent, const expr *operand) {
    if (!operand)
      return nullptr;
    parent->operand[parent->operand_count++] = operand;
    return parent;
  }

  bool add(effect_kind kind, const expr *target, const expr *value, bool implied = false) {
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

  const expr *reg(rtx x) {
    const machine_mode mode = GET_MODE(x);
    if (SUBREG_P(x) && !subreg_lowpart_p(x))
      return nullptr;
    rtx inner = SUBREG_P(x) ? SUBREG_REG(x) : x;
    if (!REG_P(inner) || REG_NREGS(inner) != 1)
      return nullptr;
    const reg_id id = lift_register(function, REGNO(inner));
    const register_info &info = function.graph->registers[id];
    if (info.kind == REGISTER_OTHER || (HARD_REGISTER_P(inner) && info.bank == BANK_OTHER))
      return nullptr;
    if (const unsigned flag_mode = info.kind == REGISTER_FLAGS ? flag_mode_of(mode) : 0)
      return expr_flags(memory, flag_mode, id);
    const unsigned width = info.kind == REGISTER_FLAGS ? 0 : width_of(mode);
    return width && width <= BITS_PER_WORD ? expr_reg(memory, width, id) : nullptr;
  }

  const expr *updating_address(rtx address, machine_mode accessed) {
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

  const expr *mem(rtx x) {
    if (MEM_VOLATILE_P(x) || !width_of(GET_MODE(x)) || in_address)
      return nullptr;
    const slot_access spill = spill_slot_under(x);
    if (spill.slot != NO_REGISTER && !spill.is_low_part)
      return nullptr;
    rtx address = XEXP(x, 0);
    const rtx_code code = GET_CODE(address);
    expr *made = node(EXPR_MEM, width_of(GET_MODE(x)));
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

  const expr *load(rtx x) {
    rtx constant = MEM_READONLY_P(x) ? avoid_constant_pool_reference(x) : x;
    if (CONST_INT_P(constant) && width_of(GET_MODE(x)) && !has_moving_parts(x)) {
      reads_pool = true;
      return integer(constant, width_of(GET_MODE(x)));
    }
    return mem(x);
  }

  const expr *symbol(rtx x, unsigned width) {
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
  const expr *other(rtx x, unsigned width) {
    const rtx_code code = GET_CODE(x);
    if (CONSTANT_P(x) || (code == UNSPEC && in_address))
      return has_moving_parts(x) ? nullptr : symbol(x, width);
    if (code != LO_SUM && code != SMIN && code != SMAX && code != UMIN && code != UMAX)
      return nullptr;
    expr *made = node(EXPR_OTHER, width);
    made->value = code;
    made->origin = x;
    return with(made, integer(XEXP(x, 0), width)) ? with(made, integer(XEXP(x, 1), width))
                                                  : nullptr;
  }

  const expr *extract(expr_code code, rtx x, const expr *source) {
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

  const expr *relation(expr *made, rtx x) {
    rtx left = XEXP(x, 0);
    rtx right = XEXP(x, 1);
    if (GET_MODE_CLASS(GET_MODE(left)) == MODE_CC)
      return made->code != EXPR_COMPARE && right == const0_rtx && with(made, reg(left))
                 ? with(made, expr_const(memory, 64, 0))
                 : nullptr;
    const unsigned width = width_of(GET_MODE(CONST_INT_P(left) ? right : left));
    return with(made, integer(left, width)) ? with(made, integer(right, width)) : nullptr;
  }

  const expr *condition(rtx x) {
    const expr_code code = operator_of(GET_CODE(x));
    return expr_is_condition(code) ? relation(node(code, 1), x) : nullptr;
  }

  const expr *any_integer(rtx x, unsigned width_if_constant) {
    return integer(x, CONST_INT_P(x) ? width_if_constant : width_of(GET_MODE(x)));
  }

  const expr *resized(expr_code code, rtx operand, unsigned width) {
    const unsigned from = width_of(GET_MODE(operand));
    const bool fits = code == EXPR_TRUNCATE ? from > width : from < width;
    return fits ? with(node(code, width), integer(operand, from)) : nullptr;
  }

  const expr *operation(rtx x, unsigned width) {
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
    return made;
  }

  const expr *integer(rtx x, unsigned width) {
    if (!width)
      return nullptr;
    if (CONST_INT_P(x))
      return sign_extend(INTVAL(x), width) == INTVAL(x) ? expr_const(memory, width, INTVAL(x))
                                                        : nullptr;
    if (width_of(GET_MODE(x)) != width)
      return nullptr;
    if (MEM_P(x))
      return load(x);
    if (SUBREG_P(x) && !OBJECT_P(SUBREG_REG(x)))
      return subreg_lowpart_p(x) ? resized(EXPR_TRUNCATE, SUBREG_REG(x), width) : nullptr;
    return REG_P(x) || SUBREG_P(x) ? reg(x) : operation(x, width);
  }

  const expr *flags(rtx x, const expr *target) {
    if (flag_mode_of(GET_MODE(x)) != target->flag_mode)
      return nullptr;
    if (GET_CODE(x) != COMPARE)
      return reg(x);
    expr *made = node(EXPR_COMPARE, 64);
    made->flag_mode = family_true_flag_mode(x, target->flag_mode);
    return relation(made, x);
  }

  bool branch(rtx choice) {
    if (GET_CODE(choice) != IF_THEN_ELSE || XEXP(choice, 2) != pc_rtx)
      return false;
    rtx destination = XEXP(choice, 1);
    return (GET_CODE(destination) == LABEL_REF || ANY_RETURN_P(destination)) &&
           add(EFFECT_BRANCH, symbol(destination, 1), condition(XEXP(choice, 0)));
  }

  bool insertion(rtx field, rtx source) {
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

  bool element(rtx x) {
    if (GET_CODE(x) == CLOBBER)
      return GET_CODE(XEXP(x, 0)) == SCRATCH || add(EFFECT_CLOBBER, reg(XEXP(x, 0)), nullptr);
    if (GET_CODE(x) != SET)
      return false;
    has_set = true;
    rtx destination = SET_DEST(x);
    if (destination == pc_rtx)
      return branch(SET_SRC(x));
    if (GET_CODE(destination) == ZERO_EXTRACT || GET_CODE(destination) == STRICT_LOW_PART)
      return insertion(destination, SET_SRC(x));
    const expr *target = MEM_P(destination) ? mem(destination) : reg(destination);
    return target &&
           add(MEM_P(destination) ? EFFECT_STORE : EFFECT_SET, target,
               target->flag_mode ? flags(SET_SRC(x), target) : integer(SET_SRC(x), target->width));
  }
};

} // namespace

insn *lift_pattern(lifted_function &function, rtx pattern) {
  return pattern_lifter(function).lift(pattern);
}
