/* POWER's registers. */
#include "gcc/family.h"

register_bank family_register_bank(unsigned regno) {
  if (INT_REGNO_P(regno))
    return BANK_GENERAL;
  if (CR_REGNO_P(regno))
    return BANK_FLAGS;
  return regno == CA_REGNO    ? BANK_CARRY
         : regno == CTR_REGNO ? BANK_COUNT
         : regno == LR_REGNO  ? BANK_LINK
                              : BANK_OTHER;
}

/* The carry is fixed only so that it is not allocated. */
bool family_is_reserved(unsigned regno) {
  return (fixed_regs[regno] && regno != CA_REGNO) || regno == unsigned(PIC_OFFSET_TABLE_REGNUM);
}

void family_save_together(const pass_context &) {}

void family_keep_saved(unsigned) {}

unsigned family_result_flags() { return CR0_REGNO; }

array_slice<const unsigned> family_stand_ins(register_kind kind) {
  static const unsigned general[] = {14, 15, 16, 17, 18, 19, 20, 21};
  static const unsigned flags[] = {CR0_REGNO, CR5_REGNO, CR6_REGNO, CR7_REGNO};
  if (kind == REGISTER_FLAGS)
    return flags;
  return general;
}

/* Its base is always there. */
bool family_may_use_pool() { return true; }
