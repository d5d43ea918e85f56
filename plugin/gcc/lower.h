/* From the graph back to RTL, and from RTL to a proposed insn. */
#ifndef ISAOPT_GCC_LOWER_H
#define ISAOPT_GCC_LOWER_H

#include "gcc/lifted.h"

/* lower.cc: fresh RTL, operator for operator. Null if it cannot be written. */
rtx lower_expr(lifted_function &function, const expr *value);
rtx lower_effect(lifted_function &function, const effect &change);

/* propose.cc. A proposed insn is priced, and its origin is an insn outside the function. */

/* Null unless GCC recognises the pattern, with any clobbers that it needs added, and the
 * description has what GCC would print for it. */
insn *propose(lifted_function &function, rtx pattern);
insn *propose_effects(host *base, const effect *effects, unsigned count);

/* An insn outside the function that holds `pattern`, for GCC to answer questions about. */
rtx_insn *make_carrier(rtx pattern);
/* Whether GCC takes the insn as it stands. */
bool is_recognised(rtx_insn *rtl);

/* price.cc. False, with the least cost, unless the description has all that the insn prints. */
bool price_by_description(lifted_function &function, insn *lifted);
void price_insn(host *base, insn *lifted);

/* propose-asm.cc: one instruction that GCC has no pattern for, at STAGE_LATE. `text` is the whole
 * line, with registers by number. It is trusted to have exactly `effects`. */
insn *propose_asm(lifted_function &function, const char *text, const effect *effects,
                  unsigned count);
insn *propose_keeping_upper_bits(host *base, insn *narrow, reg_id reg);

#endif
