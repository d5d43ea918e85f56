/* The operators that the graph and RTL share, one for one. */
#ifndef ISAOPT_GCC_OPERATORS_H
#define ISAOPT_GCC_OPERATORS_H

// clang-format off
#define SHARED_OPERATORS(X)                                                                        \
  X(NEG) X(NOT) X(ABS) X(BSWAP) X(CLZ) X(CTZ) X(POPCOUNT) X(PARITY) X(ZERO_EXTEND) X(SIGN_EXTEND)  \
  X(TRUNCATE) X(PLUS) X(MINUS) X(MULT) X(DIV) X(UDIV) X(MOD) X(UMOD) X(AND) X(IOR) X(XOR)          \
  X(ASHIFT) X(LSHIFTRT) X(ASHIFTRT) X(ROTATE) X(ZERO_EXTRACT) X(SIGN_EXTRACT) X(IF_THEN_ELSE)      \
  X(COMPARE) X(EQ) X(NE) X(LT) X(GE) X(GT) X(LE) X(LTU) X(GEU) X(GTU) X(LEU)
// clang-format on

#endif
