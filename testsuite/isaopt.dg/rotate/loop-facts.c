/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate" } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

/* The masks keep the upper bits clear, which nothing demands. Either fact may be used, but a trip
 * that used both would shift the dirt of the one before into the result. */
KEEP uint8_t feeds_itself(uint64_t seed, long n) {
  uint64_t t = seed & 0xff;
  do {
    const uint64_t u = t & 0xff;
    t = (u >> 3 | u << 5) & 0xff;
    __asm__("" : "+r"(n));
  } while (--n);
  return t;
}

int main(void) {
  EXPECT(feeds_itself(0xff81, 3) == 0xc0);
  EXPECT(feeds_itself(0xff81, 8) == 0x81);
  return 0;
}
