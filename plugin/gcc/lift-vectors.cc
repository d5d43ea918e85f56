/* Lifts vectors of integers: a short one as its bytes, and any other as one lane. */
#include "gcc/pattern-lifter.h"

/* A short vector, as the integer that has its bytes. */
const expr *pattern_lifter::packed(rtx x) {
  const machine_mode mode = GET_MODE(x);
  const unsigned width = GET_MODE_BITSIZE(mode).to_constant();
  const expr_code code = operator_of(GET_CODE(x));
  rtx constant = MEM_P(x) && MEM_READONLY_P(x) ? avoid_constant_pool_reference(x) : x;
  if (GET_CODE(constant) == CONST_VECTOR && !has_moving_parts(x)) {
    rtx bits = simplify_subreg(int_mode_for_mode(mode).require(), constant, mode, 0);
    return bits && CONST_INT_P(bits) ? integer(bits, width) : nullptr;
  }
  if (is_pseudo(x))
    return expr_reg(memory, width, lift_register(function, REGNO(x)));
  if (SUBREG_P(x) && is_pseudo(SUBREG_REG(x)) && width_of(GET_MODE(SUBREG_REG(x))) == width)
    return reg(SUBREG_REG(x));
  if (MEM_P(x))
    return bytes(x, 0, width / 8);
  expr *made = node(code, width);
  if (code >= EXPR_AND && code <= EXPR_XOR)
    return with(made, packed(XEXP(x, 0))) ? with(made, packed(XEXP(x, 1))) : nullptr;
  const int index = family_element_set(x);
  if (index < 0 || index >= GET_MODE_NUNITS(mode).to_constant())
    return nullptr;
  made->code = EXPR_INSERT;
  made->size = GET_MODE_UNIT_BITSIZE(mode);
  made->position = BYTES_BIG_ENDIAN ? width - (index + 1) * made->size : index * made->size;
  return with(made, packed(XVECEXP(x, 0, 2))) ? with(made, integer(XVECEXP(x, 0, 0), made->size))
                                              : nullptr;
}

/* What a vector's arithmetic does to each lane. */
const expr *pattern_lifter::lane(rtx x, machine_mode mode) {
  const unsigned width = GET_MODE_UNIT_BITSIZE(mode);
  const rtx_code code = GET_CODE(x);
  rtx constant = MEM_P(x) && MEM_READONLY_P(x) ? avoid_constant_pool_reference(x) : x;
  if (GET_MODE(constant) != mode)
    return nullptr;
  if (const_vec_duplicate_p(constant, &constant))
    return CONST_INT_P(constant) && !has_moving_parts(x) ? integer(constant, width) : nullptr;
  rtx whole = SUBREG_P(x) && is_byte_vector(GET_MODE(SUBREG_REG(x))) ? SUBREG_REG(x) : x;
  if (is_pseudo(whole))
    return expr_reg(memory, width, lift_register(function, REGNO(whole)));
  const bool shifts = code == ASHIFT && CONST_INT_P(XEXP(x, 1)) && UINTVAL(XEXP(x, 1)) < width;
  if (!shifts && code != PLUS && code != MINUS && code != MULT && code != NEG)
    return nullptr;
  expr *made = node(operator_of(code), width);
  for (int i = 0; i < GET_RTX_LENGTH(code); i++)
    if (!with(made, shifts && i ? integer(XEXP(x, i), width) : lane(XEXP(x, i), mode)))
      return nullptr;
  return made;
}
