/* The high part of an address in the TOC is not kept in r0, which as a base reads as zero. */
/* { dg-do run { target powerpc64*-*-* } } */
/* { dg-options "-O1 -mtune=power9 -fno-shrink-wrap" } */
#include "test.h"

uint8_t bytes[32] = {1, 2, 3, 4, 5, 6, 7, 9};

KEEP uint64_t walked(uint8_t *start, uint64_t a, uint64_t b, uint64_t rounds) {
  for (int64_t i = rounds & 3; i--;) {
    if (!a)
      break;
    uint8_t *p = start + 3;
    uint64_t sum = start[0];
    for (; p < start + 32 && p[1] & 3; p += 3)
      sum = sum * 3 + *p;
    *p = sum;
    b += sum;
  }
  return b;
}

int main(void) {
  EXPECT(walked(bytes, 1, 0, 1) == 28);
  return 0;
}
/* { dg-final { insns-lack walked {@l\(0\)} } } */
