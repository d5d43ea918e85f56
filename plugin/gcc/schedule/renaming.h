/* Which hard registers may stand in for which, and putting them in. */
#ifndef ISAOPT_GCC_SCHEDULE_RENAMING_H
#define ISAOPT_GCC_SCHEDULE_RENAMING_H

#include "gcc/schedule/timed-insn.h"

/* Fills in the `names` of the accesses of a run that has no call but at its end. */
void offer_names(const timed_block &run);

/* Makes the planned changes, all or none. */
bool rename_registers(const timed_block &block);
void restore_registers(const timed_block &block);

inline bool is_general(unsigned reg) {
  return TEST_HARD_REG_BIT(reg_class_contents[GENERAL_REGS], reg);
}

inline reg_class base_class() {
  return base_reg_class(VOIDmode, ADDR_SPACE_GENERIC, PLUS, SCRATCH);
}

/* Whether the register has a use of its own, which liveness may not show. */
bool is_reserved(unsigned reg);

/* The REG that the insn holds, or null unless it is one whole register. */
rtx single_register(df_ref ref);

/* `reg` under another number. */
rtx renumbered(const_rtx reg, unsigned number);

#endif
