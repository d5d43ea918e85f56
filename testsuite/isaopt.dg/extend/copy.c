/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

/* The difference is computed in one register and stored from another. */
KEEP void fires(uint16_t *p, long n, uint32_t window) {
  do {
    const uint32_t old = *--p;
    *p = old >= window ? old - window : 0;
  } while (--n);
}

/* The asm's operand is copied, though the source could take its place. */
KEEP int64_t fires_on_z(int64_t a, int64_t *p) {
  int64_t b;
  __asm__("" : "=r"(b) : "0"(a));
  *p = a + b;
  return a;
}

/* The source is overwritten while the copy is still wanted. */
KEEP uint64_t holds_back(uint64_t a, uint64_t b, long n) {
  do {
    const uint64_t old = a;
    a = b;
    b = old;
    __asm__ volatile("" : "+r"(a), "+r"(b));
  } while (--n);
  return a - b;
}

int main(void) {
  uint16_t halves[] = {9, 3, 65535};
  int64_t sum = 0;
  fires(halves + 3, 3, 4);
  EXPECT(halves[0] == 5 && halves[1] == 0 && halves[2] == 65531);
  EXPECT(fires_on_z(-3, &sum) == -3 && sum == -6);
  EXPECT(holds_back(5, 3, 3) == -2ULL);
  return 0;
}
/* { dg-final { not-fired holds_back extend.copy } } */
/* { dg-final { fired fires extend.copy { target powerpc*-*-* } } } */
/* { dg-final { fired fires_on_z extend.copy { target s390x-*-* } } } */
