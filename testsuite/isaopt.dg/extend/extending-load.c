/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

#define SELECT(name, qualifier)                                                                    \
  KEEP uint64_t name(const qualifier uint8_t *p, uint64_t b, uint64_t c) {                         \
    const uint8_t x = *p;                                                                          \
    if (x < 128)                                                                                   \
      return x + b;                                                                                \
    return c;                                                                                      \
  }
SELECT(fires, )
SELECT(holds_back, volatile)

int main(void) {
  const uint8_t low = 127, high = 128;
  EXPECT(fires(&low, 1, 7) == 128 && fires(&high, 1, 7) == 7);
  EXPECT(holds_back(&low, 1, 7) == 128 && holds_back(&high, 1, 7) == 7);
  return 0;
}
/* { dg-final { fired fires extend.extending-load } } */
/* { dg-final { not-fired holds_back extend.extending-load } } */
