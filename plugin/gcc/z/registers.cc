/* z/Architecture's registers. */
#include "gcc/family.h"

register_bank family_register_bank(unsigned regno) {
  if (GENERAL_REGNO_P(regno) || FRAME_REGNO_P(regno))
    return BANK_GENERAL;
  return regno == CC_REGNUM ? BANK_FLAGS : BANK_OTHER;
}

/* The literal pool's base is set, and may be set again, by GCC's late reorganisation. */
bool family_is_reserved(unsigned regno) {
  const_rtx pool_base = reload_completed ? cfun->machine->base_reg : NULL_RTX;
  return (fixed_regs[regno] && regno != CC_REGNUM) || (pool_base && REGNO(pool_base) == regno);
}

unsigned family_result_flags() { return CC_REGNUM; }

array_slice<const unsigned> family_stand_ins(register_kind kind) {
  static const unsigned general[] = {6, 7, 8, 9, 10, 1, 5, 4};
  static const unsigned flags[] = {CC_REGNUM};
  if (kind == REGISTER_FLAGS)
    return flags;
  return general;
}
