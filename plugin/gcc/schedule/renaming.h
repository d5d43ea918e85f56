/* Which hard registers may stand in for which, and putting them in. */
#ifndef ISAOPT_GCC_SCHEDULE_RENAMING_H
#define ISAOPT_GCC_SCHEDULE_RENAMING_H

#include "gcc/schedule/timed-insn.h"

/* Fills in the `names` of the accesses of a run that has no call but at its end. */
void offer_names(const timed_block &run);

/* Makes the planned changes, all or none. */
bool rename_registers(const timed_block &block);
void restore_registers(const timed_block &block);

/* `reg` under another number. */
rtx renumbered(const_rtx reg, unsigned number);

#endif
