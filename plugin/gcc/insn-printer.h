/* Gives the assembly that GCC would print for an insn, and leaves no trace of having asked. */
#ifndef ISAOPT_GCC_INSN_PRINTER_H
#define ISAOPT_GCC_INSN_PRINTER_H

#include "gcc/gcc-headers.h"

/* The source position of the ASM_OPERANDS that the plugin emits. No user's asm has it. */
constexpr location_t OWN_ASM_LOCATION = BUILTINS_LOCATION;

bool is_own_asm(const rtx_insn *insn);

class insn_printer {
public:
  insn_printer();
  ~insn_printer();
  insn_printer(const insn_printer &) = delete;
  insn_printer &operator=(const insn_printer &) = delete;

  /* Lines of assembly, good until the next call; "#" if the insn must be split; null if it cannot
   * be told. Branches take their short form, and every symbol has the same made-up name. The insn
   * need not be in the chain. Overwrites `recog_data`. */
  const char *print(rtx_insn *insn);

private:
  char *text = nullptr;
  size_t size = 0;
  FILE *stream;
};

#endif
