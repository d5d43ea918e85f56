/* The board runs programs, and a disabled plugin leaves the code alone. */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-isaopt-disable" } */
#include "test.h"

KEEP long xor_bytes(const unsigned char *bytes, long count) {
  int sum = 0;
  do
    sum ^= *bytes++;
  while (--count);
  return sum;
}

int main(void) {
  static const unsigned char bytes[] = {128, 0, 0, 1};
  EXPECT(xor_bytes(bytes, 4) == 129);
  return 0;
}

/* { dg-final { insn-count xor_bytes extsw 1 { target powerpc64*-*-* } } } */
/* { dg-final { insns-match xor_bytes {br %r14} { target s390x-*-* } } } */
/* { dg-final { unchanged xor_bytes } } */
/* { dg-final { not-fired xor_bytes * } } */
