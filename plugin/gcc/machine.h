/* What POWER and z differ in, as far as GCC's RTL shows it. power/ and z/ each define all of it. */
#ifndef ISAOPT_GCC_MACHINE_H
#define ISAOPT_GCC_MACHINE_H

#include "gcc/gcc-headers.h"

extern "C" {
#include "desc/desc.h"
#include "graph/graph.h"
}

/* The hard register's role in the current function, before -ffixed and its kin are applied. */
register_kind target_register_kind(unsigned regno);

/* The flags that arithmetic sets or clobbers: CR0, or the condition code. */
unsigned target_result_flags();

/* Hard registers of one kind, each good for any operand, that may stand in for pseudos. */
array_slice<const unsigned> target_stand_ins(register_kind kind);

/* The flag modes, and GCC's mode for each. Entry 0 is not a mode. */
array_slice<const flag_mode> target_flag_modes();
machine_mode target_machine_mode(unsigned flag_mode);
/* The mode that describes the flags after `compare`, to which GCC gives `flag_mode`. It is another
 * where the instruction tells less than that mode promises. */
unsigned target_true_flag_mode(const_rtx compare, unsigned flag_mode);

/* The instruction that does what `plain` does, on the same operands, and sets the flags; or null.
 */
const desc_insn *target_flagged_twin(const desc *description, const desc_insn *plain);
/* The mode of flags that order a result of `width` bits against zero, or only tell if it is zero;
 * or 0 if the flags do not judge that width. */
unsigned target_result_mode(unsigned width, bool is_ordered);

#endif
