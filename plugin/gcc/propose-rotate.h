/* Writes a described rotate instruction as an asm. */
#ifndef ISAOPT_GCC_PROPOSE_ROTATE_H
#define ISAOPT_GCC_PROPOSE_ROTATE_H

#include "gcc/lifted.h"

insn *propose_rotate(host *base, const desc_insn *record, const desc_inputs *operands);

/* Whether the current function may use the instruction. power/ and z/ each answer. */
bool target_has_rotate(const desc_insn *record);

#endif
