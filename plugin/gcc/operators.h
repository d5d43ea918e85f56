/* What lifting and lowering share: the operators of both the graph and RTL, and parts of MEMs. */
#ifndef ISAOPT_GCC_OPERATORS_H
#define ISAOPT_GCC_OPERATORS_H

#include "gcc/lifted.h"

// clang-format off
#define SHARED_OPERATORS(X)                                                                        \
  X(NEG) X(NOT) X(ABS) X(BSWAP) X(CLZ) X(CTZ) X(POPCOUNT) X(PARITY) X(ZERO_EXTEND) X(SIGN_EXTEND)  \
  X(TRUNCATE) X(PLUS) X(MINUS) X(MULT) X(DIV) X(UDIV) X(MOD) X(UMOD) X(AND) X(IOR) X(XOR)          \
  X(ASHIFT) X(LSHIFTRT) X(ASHIFTRT) X(ROTATE) X(ZERO_EXTRACT) X(SIGN_EXTRACT) X(IF_THEN_ELSE)      \
  X(COMPARE) X(EQ) X(NE) X(LT) X(GE) X(GT) X(LE) X(LTU) X(GEU) X(GTU) X(LEU)
// clang-format on

/* Only opaque insns set such a pseudo, so the graph may read it in lanes of any width. */
static inline bool is_byte_vector(machine_mode mode) {
  return has_integer_lanes(mode) && GET_MODE_UNIT_SIZE(mode) == 1;
}

/* `size` bytes from `offset` on. If they run past the MEM's end, only its alignment is still known.
 */
rtx bytes_of(rtx mem, unsigned offset, unsigned size);

/* One store for each doubleword of a copy, a clearing or logic, as a pattern on blocks; or null. */
rtx lower_block_operation(lifted_function &function, const effect *effects, unsigned count);

#endif
