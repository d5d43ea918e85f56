/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t use(uint64_t x) { return x * 3; }

/* The index is computed in front of the branch, and only one way reads it. */
#define GUARDED(name, otherwise)                                                                   \
  KEEP uint64_t name(const uint32_t *p, uint32_t limit, uint32_t *out) {                           \
    const uint32_t at = *p;                                                                        \
    const uint64_t next = at + 2;                                                                  \
    *out = at;                                                                                     \
    if (limit < at)                                                                                \
      return otherwise;                                                                            \
    return ((const uint8_t *)p)[next] + (limit - at);                                              \
  }
GUARDED(fires, use(at))
GUARDED(holds_back, use(next))

int main(void) {
  const uint32_t words[] = {2, 0x05050505};
  uint32_t out = 0;
  EXPECT(fires(words, 3, &out) == 6 && fires(words, 1, &out) == 6 && out == 2);
  EXPECT(holds_back(words, 4, &out) == 7 && holds_back(words, 1, &out) == 12);
  return 0;
}
/* { dg-final { fired fires extend.sunk } } */
/* { dg-final { insns-match holds_back {(clrldi|rldicl|llgfr) .*; (bgt|ble|clrj|j)} } } */
