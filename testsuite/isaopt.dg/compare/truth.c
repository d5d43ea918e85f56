/* A truth value that is added, or combined with another, is never made. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t unequal(uint64_t a, uint64_t b) { return a + ((uint32_t)b != 7); }
KEEP uint64_t borrowed(uint64_t a, uint64_t b, uint64_t c) { return (c - a - (a < b)) ^ (a - b); }
KEEP int64_t order(uint64_t a, uint64_t b) { return (a > b) - (a < b); }
KEEP int64_t signed_order(int32_t a, int32_t b) { return (a > b) - (a < b); }
KEEP int64_t two_orders(uint64_t a, uint64_t b) { return (a > b) - ((int64_t)a < (int64_t)b); }
KEEP int64_t other_values(uint64_t a, uint64_t b, uint64_t c) { return (a > b) - (a < c); }

/* It is wanted anyway. */
KEEP uint64_t also_stored(uint64_t a, uint32_t b, uint64_t *out) { return a + (*out = b != 7); }

int main(void) {
  uint64_t out = 9;
  EXPECT(unequal(5, 0x100000007) == 5 && unequal(5, 0x80000007) == 6);
  EXPECT(borrowed(1, 2, 9) == ~7ULL && borrowed(2, 2, 9) == 7);
  EXPECT(order(0, UINT64_MAX) == -1 && order(3, 3) == 0 && order(UINT64_MAX, 0) == 1);
  EXPECT(signed_order(INT32_MIN, 1) == -1 && signed_order(1, INT32_MIN) == 1);
  EXPECT(two_orders(UINT64_MAX, 0) == 0 && other_values(2, 1, 3) == 0);
  EXPECT(also_stored(5, 7, &out) == 5 && !out);
  return 0;
}
/* { dg-final { fired unequal compare.added-truth { target powerpc64*-*-* } } } */
/* { dg-final { fired unequal compare.added-truth { target s390x-*-* } } } */
/* { dg-final { insns-match borrowed {^slgrk [^;]*; slbgr [^;]*; xgrk? [^;]*; br} { target s390x-*-* } } } */
/* { dg-final { fired order compare.three-way { target s390x-*-* } } } */
/* { dg-final { fired signed_order compare.three-way { target s390x-*-* } } } */
/* { dg-final { not-fired two_orders compare.three-way } } */
/* { dg-final { not-fired other_values compare.three-way } } */
/* { dg-final { not-fired also_stored compare.added-truth } } */
