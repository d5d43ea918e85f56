/* What limits the order of a run of insns, beyond the registers that they read and write. */
#ifndef ISAOPT_GCC_SCHEDULE_CONSTRAINTS_H
#define ISAOPT_GCC_SCHEDULE_CONSTRAINTS_H

#include "gcc/gcc-headers.h"

/* Whether no insn may cross this one. */
bool is_barrier(rtx_insn *insn);

/* For each of up to 64 insns, the earlier ones that it must follow. Alias analysis must be
 * initialised. */
std::vector<uint64_t> find_orderings(const std::vector<rtx_insn *> &insns);

#endif
