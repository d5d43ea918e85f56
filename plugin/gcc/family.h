/* What the plugin's shell must know of the target. power/family.cc and z/family.cc answer. */
#ifndef ISAOPT_GCC_FAMILY_H
#define ISAOPT_GCC_FAMILY_H

#include "gcc/gcc-headers.h"

/* The names of the descriptions for the current function. */
const char *family_isa();
const char *family_tuned_cpu();

bool family_is_supported();

/* Whether asking for the insn's template could leave a trace in the output. */
bool family_template_has_effects(rtx_insn *insn);

/* Whether a template prints something that GCC works out once for each function. */
bool family_template_needs_final(const char *text);

/* What to print for `x`, a part of an operand of `insn` that GCC gives its last form only just
 * before output; or null if `x` is no such part. */
rtx family_late_operand(rtx_insn *insn, rtx x);

/* The code of a pattern whose length is always `bytes`, the size of some short branch. */
int family_code_of_length(int bytes);

#endif
