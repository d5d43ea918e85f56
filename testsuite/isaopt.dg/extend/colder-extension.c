/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fno-tree-pre -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

/* The index changes only where the byte is set. If that is rare, it is extended there. */
#define SCAN(name, chance)                                                                         \
  KEEP int32_t name(const uint8_t *p, int32_t best, const uint8_t *end) {                          \
    for (best *= 3; p != end; p++) {                                                               \
      if (__builtin_expect_with_probability(p[(uint8_t)best] != 0, 1, chance)) {                   \
        __asm__ volatile("");                                                                      \
        best = best * 3 + p[1];                                                                    \
      }                                                                                            \
    }                                                                                              \
    return (uint8_t)best + 1;                                                                      \
  }
SCAN(fires, 0.1)
SCAN(holds_back, 0.99)

int main(void) {
  static const uint8_t bytes[260] = {[2] = 7, [253] = 1};
  EXPECT(fires(bytes, -1, bytes + 3) == 248);
  EXPECT(holds_back(bytes, -1, bytes + 3) == 248);
  return 0;
}
/* { dg-final { not-fired holds_back extend.colder-extension } } */
/* { dg-final { fired fires extend.colder-extension } } */
