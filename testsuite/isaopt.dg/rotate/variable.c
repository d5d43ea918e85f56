/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate" } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

static inline uint32_t rotated(uint32_t x, unsigned n) { return x << n | x >> (-n & 31); }

KEEP uint64_t fires(uint32_t x, unsigned n) { return rotated(x, n & 31) & 0xffff; }
/* This mask changes the count. */
KEEP uint64_t holds_back(uint32_t x, unsigned n) { return rotated(x, n & 15); }

int main(void) {
  EXPECT(fires(0x12345678, 32 + 20) == 0x2345);
  EXPECT(holds_back(0x12345678, 32 + 20) == 0x23456781);
  return 0;
}
/* { dg-final { fired fires rotate.variable } } */
/* { dg-final { insns-match fires {rlwnm [^;]*; blr} { target powerpc64*-*-* } } } */
/* { dg-final { not-fired holds_back rotate.variable } } */
