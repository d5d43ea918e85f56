/* A compare goes when the facts give its outcome. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

#define FOLD(type)                                                                                 \
  int64_t folded = 0;                                                                              \
  for (const type *p = items; n; n--)                                                              \
  folded ^= *p++

/* An xor of signed bytes is a signed byte. */
KEEP int64_t never(const void *items, long n, int64_t c) {
  FOLD(int8_t);
  return folded > 127 ? c / 7 : c * folded;
}

KEEP int64_t always(const void *items, long n, int64_t c) {
  FOLD(int8_t);
  return __builtin_expect(folded >= -128, 0) ? c / 7 + folded : c;
}

KEEP int64_t sometimes(const void *items, long n, int64_t c) {
  FOLD(uint8_t);
  return folded > 127 ? c / 7 : c * folded;
}

int main(void) {
  static const uint8_t items[] = {0x7f, 0xff};
  EXPECT(never(items, 1, 2) == 254 && never(items, 2, 2) == -256);
  EXPECT(always(items, 2, 14) == -126);
  EXPECT(sometimes(items, 1, 2) == 254 && sometimes(items, 2, 14) == 2);
  return 0;
}
/* { dg-final { fired never compare.decided { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { fired always compare.decided { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { not-fired sometimes compare.decided } } */
