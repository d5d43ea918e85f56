/* An addition's carry stands in for comparing the sum with an operand. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t added(uint64_t a, uint64_t b, uint64_t c) { return c + (a + b < a); }

KEEP uint64_t kept(uint64_t a, uint64_t b, uint64_t *sum) {
  *sum = a + b;
  return a + b < b;
}

KEEP uint64_t other_operand(uint64_t a, uint64_t b, uint64_t c) { return c + (a + b < c); }

/* The carry out of 64 bits is not that out of 32. */
KEEP uint64_t words(uint32_t a, uint32_t b, uint64_t c) { return c + ((uint32_t)(a + b) < a); }

int main(void) {
  uint64_t sum = 0;
  EXPECT(added(UINT64_MAX, 1, 5) == 6 && added(UINT64_MAX, 0, 5) == 5);
  EXPECT(kept(UINT64_MAX, 3, &sum) == 1 && sum == 2 && kept(0, 3, &sum) == 0);
  EXPECT(other_operand(1, 1, 5) == 6 && other_operand(UINT64_MAX, 9, 5) == 5);
  EXPECT(words(UINT32_MAX, 1, 5) == 6 && words(1, 1, 5) == 5);
  return 0;
}
/* { dg-final { fired added compare.carry { target powerpc64*-*-* } } } */
/* { dg-final { insns-match added {addc .*; addze .*; blr} { target powerpc64*-*-* } } } */
/* { dg-final { fired kept compare.carry { target powerpc64*-*-* } } } */
/* { dg-final { not-fired other_operand compare.carry { target powerpc64*-*-* } } } */
/* { dg-final { not-fired words compare.carry { target powerpc64*-*-* } } } */
