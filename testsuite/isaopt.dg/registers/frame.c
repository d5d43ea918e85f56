/* A frame whose only spill has gone. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -march=z14 -fPIC" } */
#include "test.h"

/* GCC spills the byte, since it can compare one only in memory. */
KEEP uint32_t fires(uint32_t *table, int32_t a, int32_t b, int32_t c) {
  table[((uint8_t)c > 8 ? a : b) & 7] ^= c;
  return c + a;
}

KEEP uint64_t holds_back(uint64_t a) {
  volatile uint64_t local = a;
  return local + 1;
}

int main(void) {
  uint32_t table[8] = {0};
  EXPECT(fires(table, 1, 2, 0x109) == 0x10a && fires(table, 1, 2, 0x108) == 0x109);
  EXPECT(table[1] == 0x109 && table[2] == 0x108);
  EXPECT(holds_back(4) == 5);
  return 0;
}
/* { dg-final { fired fires registers.unused-frame } } */
/* { dg-final { insns-match fires {^(?!.*%r15)} } } */
/* { dg-final { not-fired holds_back registers.unused-frame } } */
