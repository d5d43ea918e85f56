/* Half of a register pair is never renamed by itself. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O1 -fplugin-arg-isaopt-passes=schedule" } */
#include "test.h"

typedef unsigned __int128 wide;

KEEP wide shifted(wide x, int count) { return x << (count & -2); }
KEEP wide product(uint64_t a, uint64_t b, uint64_t c) { return (wide)(a ^ c) * (b + c) + (a >> 3); }
KEEP long leading(unsigned a, unsigned long b) { return __builtin_clzl(a) + (b >> 8 & 255) * b; }

int main(void) {
  EXPECT(shifted(3, 65) == (wide)3 << 64);
  EXPECT(product(UINT64_C(1) << 63, 4, 0) == ((wide)1 << 65) + (UINT64_C(1) << 60));
  EXPECT(leading(1, 0x300) == 63 + 0x900);
  return 0;
}
