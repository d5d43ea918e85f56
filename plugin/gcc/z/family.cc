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
  return !NONJUMP_INSN_P(insn) &&
         (TARGET_INDIRECT_BRANCH_NOBP_JUMP || TARGET_INDIRECT_BRANCH_NOBP_CALL ||
          TARGET_INDIRECT_BRANCH_NOBP_RET_OPTION);
}

bool family_template_needs_final(const char *text) { return strstr(text, "%J"); }

/* The literal pool is laid out after our passes. */
rtx family_late_operand(rtx_insn *insn, rtx x) {
  if (!is_pool_address(x) || get_attr_relative_long(insn) == RELATIVE_LONG_YES)
    return nullptr;
  return gen_rtx_REG(Pmode, BASE_REGNUM);
}

int family_code_of_length(int bytes) {
  return bytes == 4 ? CODE_FOR_nop_4_byte : CODE_FOR_nop_6_byte;
}
