/* POWER's registers. */
#include "gcc/family.h"

register_kind family_register_kind(unsigned regno) {
  if (regno == ARG_POINTER_REGNUM || regno == FRAME_POINTER_REGNUM)
    return REGISTER_FIXED;
  if (INT_REGNO_P(regno))
    return REGISTER_GENERAL;
  if (CR_REGNO_P(regno))
    return fixed_regs[regno] ? REGISTER_UNUSED : REGISTER_FLAGS;
  return regno == CA_REGNO || regno == CTR_REGNO ? REGISTER_SPECIAL : REGISTER_UNUSED;
}

unsigned family_result_flags() { return CR0_REGNO; }

array_slice<const unsigned> family_stand_ins(register_kind kind) {
  static const unsigned general[] = {14, 15, 16, 17, 18, 19, 20, 21};
  static const unsigned flags[] = {CR0_REGNO, CR5_REGNO, CR6_REGNO, CR7_REGNO};
  if (kind == REGISTER_FLAGS)
    return flags;
  return general;
}
