/* z/Architecture's registers. */
#include "gcc/family.h"

register_kind family_register_kind(unsigned regno) {
  /* The literal pool's base is set, and may be set again, by GCC's late reorganisation. */
  const_rtx pool_base = reload_completed ? cfun->machine->base_reg : NULL_RTX;
  if (FRAME_REGNO_P(regno) || (pool_base && REGNO(pool_base) == regno))
    return REGISTER_FIXED;
  if (GENERAL_REGNO_P(regno))
    return REGISTER_GENERAL;
  return regno == CC_REGNUM ? REGISTER_FLAGS : REGISTER_UNUSED;
}

unsigned family_result_flags() { return CC_REGNUM; }

array_slice<const unsigned> family_stand_ins(register_kind kind) {
  static const unsigned general[] = {6, 7, 8, 9, 10, 1, 5, 4};
  static const unsigned flags[] = {CC_REGNUM};
  if (kind == REGISTER_FLAGS)
    return flags;
  return general;
}
