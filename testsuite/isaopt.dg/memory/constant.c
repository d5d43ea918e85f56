/* A constant is built from a short one, or from one that a register holds. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t rotated(uint64_t x) { return x ^ 0xffff9a47ffffffff; }
KEEP uint64_t masked(uint64_t x) { return x ^ 0x00ffffffffff8123; }
KEEP uint64_t dense(uint64_t x) { return x ^ 0x123456789abcdef1; }
KEEP uint64_t related(uint64_t x, uint64_t y) {
  return (x ^ 0x5555555555555555) + (y & 0xaaaaaaaaaaaaaaaa);
}

int main(void) {
  EXPECT(rotated(1) == 0xffff9a47fffffffe && masked(1) == 0x00ffffffffff8122);
  EXPECT(dense(1) == 0x123456789abcdef0 && related(1, 15) == 0x555555555555555e);
  return 0;
}
/* { dg-final { insns-match rotated {^li [^;]*; rotldi [^;]*; xor} { target powerpc64*-*-* } } } */
/* { dg-final { fired masked memory.constant { target powerpc64*-*-* } } } */
/* { dg-final { fired related memory.constant { target powerpc64*-*-* } } } */
/* { dg-final { not-fired dense memory.constant } } */
