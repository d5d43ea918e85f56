/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

/* Where the difference is not negative, it has not wrapped. */
KEEP long fires(const uint32_t *starts, const uint8_t *ring, int size, long n) {
  long sum = 0;
  do {
    int before = (int)(*starts++ - 1);
    if (__builtin_expect(before < 0, 0))
      before += size;
    sum += ring[before];
  } while (--n);
  return sum;
}

/* Here the negative ones are used as they are. */
KEEP long holds_back(const uint32_t *starts, int size, long n) {
  long sum = 0;
  do {
    int before = (int)(*starts++ - 1);
    if (__builtin_expect(before >= 0, 0))
      before &= size;
    sum = sum * 3 ^ before;
  } while (--n);
  return sum;
}

int main(void) {
  static const uint8_t ring[] = {1, 2, 4, 8};
  static const uint32_t starts[] = {0, 2, -1U, 0x80000000};
  EXPECT(fires(starts, ring, 4, 3) == 8 + 2 + 4);
  EXPECT(holds_back(starts + 2, 7, 1) == -2 && holds_back(starts + 3, 7, 1) == 7);
  return 0;
}
/* { dg-final { fired fires extend.colder-extension } } */
/* { dg-final { not-fired holds_back extend.colder-extension } } */
