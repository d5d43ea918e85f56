/* A frame whose only spill has gone. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -march=z14 -fPIC" } */
#include "test.h"

/* GCC spills the byte, since it can compare one only in memory. */
KEEP int64_t fires(int32_t a, uint32_t b, int64_t c) {
  if ((uint8_t)b > 0x81)
    return c;
  return (b & 0x600) | ((int64_t)a >> 24 & ~0x600);
}

KEEP uint64_t holds_back(uint64_t a) {
  volatile uint64_t local = a;
  return local + 1;
}

int main(void) {
  EXPECT(fires(1 << 24, 0x682, 5) == 5 && fires(1 << 24, 0x681, 5) == 0x601);
  EXPECT(holds_back(4) == 5);
  return 0;
}
/* { dg-final { fired fires registers.unused-frame } } */
/* { dg-final { insns-lack fires {%r15} } } */
/* { dg-final { not-fired holds_back registers.unused-frame } } */
