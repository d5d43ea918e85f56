/* z compares and branches in one insn, where the flags are seldom needed again. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

#define STEP(i)                                                                                    \
  if (a[i] != b[i])                                                                                \
    return a[i] > b[i];

KEEP int greater(const uint8_t *a, const uint8_t *b) { STEP(0) STEP(1) STEP(2) STEP(3) return 2; }

/* The deferred compare then has a branch of its own. */
KEEP long fused(long a, long b, long c) {
  if (a != b)
    return a > b ? c / a : a;
  return c * c;
}

/* Each compare has other operands, so no one compare at the join can stand for all. */
KEEP int skewed(const int *p, unsigned n) {
#pragma GCC unroll 4
  for (unsigned i = 0; i < 4; i++)
    if (p[i] != p[i + (n >> i & 1)])
      return p[i] > p[i + (n >> i & 1)];
  return 0;
}

/* A floating-point compare has no such form. */
KEEP int floating(double a, double b) { return a != b ? a > b : 2; }

int main(void) {
  static const uint8_t low[] = {1, 2, 3, 4};
  static const uint8_t high[] = {1, 2, 200, 4};
  EXPECT(greater(low, high) == 0 && greater(high, low) == 1 && greater(low, low) == 2);
  EXPECT(fused(2, 1, 5) == 2 && fused(1, 2, 5) == 1 && fused(1, 1, 5) == 25);
  EXPECT(skewed((const int[]){1, 1, 1, 1, 0}, 8) && !skewed((const int[]){1, 1, 1, 1, 2}, 15));
  EXPECT(floating(__builtin_nan(""), 1) == 0 && floating(2, 1) == 1);
  return 0;
}
/* { dg-final { fired greater compare.deferred { target s390x-*-* } } } */
/* { dg-final { fired fused compare.and-branch { target s390x-*-* } } } */
/* { dg-final { not-fired floating compare.* } } */
/* { dg-final { not-fired skewed compare.deferred } } */
