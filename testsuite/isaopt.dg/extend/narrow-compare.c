/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP void fires(uint16_t *distances, const uint32_t *last, uint32_t now, long n) {
  do {
    uint64_t distance = now - last[--n];
    if (distance > 0xffff)
      distance = 0xffff;
    distances[n] = distance;
  } while (n);
}

/* The limit may not fit a word. */
KEEP void holds_back(uint16_t *distances, const uint32_t *last, uint32_t now, uint64_t limit) {
  uint64_t distance = now - *last;
  *distances = distance > limit ? 0xffff : distance;
}

/* As words, they would be in the other order. */
KEEP long signed_order(uint32_t a, uint32_t b, const int16_t *limit) {
  const long wide = a - b;
  if (wide < (*limit & 0x7fff))
    return limit[1];
  return -1;
}

int main(void) {
  static const uint32_t last[] = {3, 11};
  static const int16_t limit[] = {5, 9};
  uint16_t distances[2];
  fires(distances, last, 10, 2);
  EXPECT(distances[0] == 7 && distances[1] == 0xffff);
  holds_back(distances, last, 10, UINT64_C(1) << 32);
  EXPECT(distances[0] == 7);
  EXPECT(signed_order(1, 2, limit) == -1 && signed_order(2, 1, limit) == 9);
  return 0;
}
/* { dg-final { fired fires extend.narrow-compare { target powerpc*-*-* } } } */
/* { dg-final { not-fired holds_back extend.narrow-compare } } */
/* { dg-final { not-fired signed_order extend.narrow-compare } } */
