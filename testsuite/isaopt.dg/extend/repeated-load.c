/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

#define CHAIN(name, between)                                                                       \
  KEEP uint64_t name(uint16_t *next, uint32_t at, uint32_t limit, uint32_t mask) {                 \
    uint64_t sum = 0;                                                                              \
    do {                                                                                           \
      sum += next[at];                                                                             \
      between;                                                                                     \
    } while ((at = next[at & mask]) > limit);                                                      \
    return sum;                                                                                    \
  }
CHAIN(fires, )

/* The store may change the halfword. */
KEEP uint64_t holds_back(uint16_t *p, int16_t *q) {
  const uint32_t first = *p;
  *q = -1;
  return first + (uint64_t)*p;
}

int main(void) {
  uint16_t next[] = {2, 0, 3, 1};
  EXPECT(fires(next, 0, 1, 3) == 6);
  EXPECT(holds_back(next, (int16_t *)next) == 65537);
  return 0;
}
/* { dg-final { fired fires extend.repeated-load { target s390x-*-* } } } */
/* { dg-final { not-fired holds_back extend.repeated-load } } */
