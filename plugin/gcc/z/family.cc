#include "gcc/family.h"

namespace {

bool is_pool_address(rtx x) {
  if (GET_CODE(x) == UNSPEC)
    return XINT(x, 1) == UNSPEC_LTREF;
  rtx offset = nullptr;
  split_const(x, &x, &offset);
  return SYMBOL_REF_P(x) && CONSTANT_POOL_ADDRESS_P(x);
}

} // namespace

const char *family_isa() { return "z"; }

const char *family_tuned_cpu() { return processor_table[s390_tune].name; }

/* Nothing that we can test with runs 31-bit code. */
bool family_is_supported() { return TARGET_64BIT; }

/* A branch through a thunk takes a label's number, and has the thunk emitted. */
bool family_template_has_effects(rtx_insn *insn) {
  const bool is_direct = (condjump_p(insn) || condjump_in_parallel_p(insn)) && !returnjump_p(insn);
  return !NONJUMP_INSN_P(insn) && !is_direct &&
         (TARGET_INDIRECT_BRANCH_NOBP_JUMP || TARGET_INDIRECT_BRANCH_NOBP_CALL ||
          TARGET_INDIRECT_BRANCH_NOBP_RET_OPTION);
}

bool family_is_placeholder(const rtx_insn *insn) {
  const_rtx first = GET_CODE(PATTERN(insn)) == PARALLEL ? XVECEXP(PATTERN(insn), 0, 0) : NULL_RTX;
  return INSN_CODE(insn) == CODE_FOR_main_pool ||
         (first && GET_CODE(first) == UNSPEC && XINT(first, 1) == UNSPEC_EXECUTE);
}

bool family_template_needs_final(const char *text) { return strstr(text, "%J"); }

/* The literal pool is laid out after our passes. */
rtx family_late_operand(rtx_insn *insn, rtx x) {
  if (!is_pool_address(x) || get_attr_relative_long(insn) == RELATIVE_LONG_YES)
    return nullptr;
  return gen_rtx_REG(Pmode, BASE_REGNUM);
}

/* A constrained transaction must branch only forward, and lie within 256 bytes. */
bool family_keeps_layout() {
  for (const rtx_insn *insn = TARGET_HTM ? get_insns() : nullptr; insn; insn = NEXT_INSN(insn)) {
    const_rtx set = NONJUMP_INSN_P(insn) ? PATTERN(insn) : pc_rtx;
    if (GET_CODE(set) == SET && GET_CODE(SET_SRC(set)) == UNSPEC_VOLATILE &&
        XINT(SET_SRC(set), 1) == UNSPECV_TBEGINC)
      return true;
  }
  return false;
}

int family_code_of_length(int bytes) {
  return bytes == 4 ? CODE_FOR_nop_4_byte : CODE_FOR_nop_6_byte;
}

/* Since the pool was annotated, only a relative-long insn may name an entry without the base. One
 * pattern says that it copies, and prints a count of bits. */
bool family_mishandles(rtx_insn *insn) {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX(part, array, PATTERN(insn), ALL) {
    if (GET_CODE(*part) == UNSPEC)
      part.skip_subrtxes();
    else if (reload_completed && SYMBOL_REF_P(*part) && CONSTANT_POOL_ADDRESS_P(*part) &&
             get_attr_relative_long(insn) != RELATIVE_LONG_YES)
      return true;
  }
  return startswith(get_insn_name(INSN_CODE(insn)), "*popcountdi_z15_cc");
}

void family_mend_function() {}

/* The records take z10 for granted, which brought the rotates that select bits. */
bool family_has_rotate(const desc_insn *record) {
  if (!record->facility)
    return TARGET_Z10;
  return TARGET_ZEC12 && strcmp(record->facility, "MiscellaneousExtensions") == 0;
}

int family_element_set(const_rtx x) {
  const bool sets =
      GET_CODE(x) == UNSPEC && XINT(x, 1) == UNSPEC_VEC_SET && CONST_INT_P(XVECEXP(x, 0, 1));
  return sets && IN_RANGE(INTVAL(XVECEXP(x, 0, 1)), 0, 15) ? int(INTVAL(XVECEXP(x, 0, 1))) : -1;
}
