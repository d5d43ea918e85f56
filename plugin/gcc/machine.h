/* What POWER and z differ in, as far as GCC's RTL shows it. power/ and z/ each define all of it. */
#ifndef ISAOPT_GCC_MACHINE_H
#define ISAOPT_GCC_MACHINE_H

#include "gcc/gcc-headers.h"

extern "C" {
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

#endif
