/* z's answers to gcc/family.h, but for its registers, flags and saves. */
#include "gcc/family.h"

namespace {

bool is_pool_address(rtx x) {
  if (GET_CODE(x) == UNSPEC)
    return XINT(x, 1) == UNSPEC_LTREF;
  rtx offset = nullptr;
  split_const(x, &x, &offset);
  return SYMBOL_REF_P(x) && CONSTANT_POOL_ADDRESS_P(x);
}

bool begins_constrained_transaction(rtx pattern) {
  rtx first = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
  first = GET_CODE(first) == SET ? SET_SRC(first) : first;
  const char *text = GET_CODE(first) == ASM_INPUT      ? XSTR(first, 0)
                     : GET_CODE(first) == ASM_OPERANDS ? ASM_OPERANDS_TEMPLATE(first)
                                                       : "";
  return strcasestr(text, "tbeginc") ||
         (GET_CODE(first) == UNSPEC_VOLATILE && XINT(first, 1) == UNSPECV_TBEGINC);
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

/* A constrained transaction has at most 32 instructions in 256 bytes. None may branch back, or work
 * from storage to storage. */
bool family_restricts_code() {
  for (const rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (NONJUMP_INSN_P(insn) && begins_constrained_transaction(PATTERN(insn)))
      return true;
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
