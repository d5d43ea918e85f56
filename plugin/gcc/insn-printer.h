/* Gives the assembly that GCC would print for an insn, and leaves no trace of having asked. */
#ifndef ISAOPT_GCC_INSN_PRINTER_H
#define ISAOPT_GCC_INSN_PRINTER_H

#include "gcc/gcc-headers.h"

/* The source position of the ASM_OPERANDS that the plugin emits. No user's asm has it. */
constexpr location_t OWN_ASM_LOCATION = BUILTINS_LOCATION;

/* Lines of assembly, good until the next call; "#" if the insn must be split; null if it cannot be
 * told. Branches take their short form, and every symbol has the same made-up name. The insn need
 * not be in the chain. Overwrites `recog_data`. */
const char *print_as_assembly(rtx_insn *insn);

/* Whether it is an asm that an edit made. */
bool is_own_asm(const rtx_insn *insn);

#endif
