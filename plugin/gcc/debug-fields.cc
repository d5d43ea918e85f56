/* Spells a bit field in a variable's location as a shift and a mask. GCC's DWARF for `zero_extract`
 * and `sign_extract` takes bytes for bits in its shifts, and edits make many more such insns, from
 * which variable tracking then derives locations. */
#include "gcc/lifted.h"

namespace {

bool is_field(const_rtx x) {
  return x && (GET_CODE(x) == ZERO_EXTRACT || GET_CODE(x) == SIGN_EXTRACT);
}

rtx spelled_out(rtx field) {
  rtx source = XEXP(field, 0);
  scalar_int_mode outer, inner;
  if (!is_int_mode(GET_MODE(field), &outer) || !is_int_mode(GET_MODE(source), &inner) ||
      GET_MODE_BITSIZE(inner) > BITS_PER_WORD || !CONST_INT_P(XEXP(field, 1)) ||
      !CONST_INT_P(XEXP(field, 2)))
    return gen_rtx_UNKNOWN_VAR_LOC();
  const HOST_WIDE_INT size = INTVAL(XEXP(field, 1)), start = INTVAL(XEXP(field, 2));
  const HOST_WIDE_INT rest = GET_MODE_BITSIZE(inner) - size - start;
  if (size < 1 || start < 0 || rest < 0)
    return gen_rtx_UNKNOWN_VAR_LOC();
  rtx shifted = gen_rtx_LSHIFTRT(inner, source, GEN_INT(BITS_BIG_ENDIAN ? rest : start));
  rtx bits = gen_rtx_AND(inner, shifted, gen_int_mode(low_mask(size), inner));
  if (outer != inner)
    bits = gen_rtx_fmt_e(partial_subreg_p(outer, inner) ? TRUNCATE : ZERO_EXTEND, outer, bits);
  if (GET_CODE(field) == ZERO_EXTRACT)
    return bits;
  rtx sign = gen_int_mode(single_bit(size - 1), outer);
  return gen_rtx_MINUS(outer, gen_rtx_XOR(outer, bits, sign), sign);
}

/* Parts of a location may be shared with insns. */
void spell_out_in(rtx *location) {
  subrtx_iterator::array_type read;
  bool has_field = false;
  FOR_EACH_SUBRTX(part, read, *location, NONCONST) { has_field |= is_field(*part); }
  if (!has_field)
    return;
  *location = copy_rtx(*location);
  subrtx_ptr_iterator::array_type written;
  FOR_EACH_SUBRTX_PTR(place, written, location, NONCONST) {
    if (is_field(**place))
      **place = spelled_out(**place);
  }
}

} // namespace

void spell_out_debug_fields() {
  for (rtx_insn *rtl = MAY_HAVE_DEBUG_BIND_INSNS ? get_insns() : nullptr; rtl;
       rtl = NEXT_INSN(rtl)) {
    rtx arguments = CALL_P(rtl) ? find_reg_note(rtl, REG_CALL_ARG_LOCATION, NULL_RTX) : NULL_RTX;
    if (arguments)
      spell_out_in(&XEXP(arguments, 0));
    if (NOTE_P(rtl) && NOTE_KIND(rtl) == NOTE_INSN_VAR_LOCATION)
      spell_out_in(&NOTE_VAR_LOCATION_LOC(rtl));
  }
}
