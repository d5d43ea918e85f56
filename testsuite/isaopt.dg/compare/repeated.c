/* One compare serves two tests, in different blocks. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z196" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t other_sign(uint64_t a, uint64_t b, uint64_t c) {
  if ((int64_t)a < (int64_t)b)
    return c * a;
  return c / (a == b ? 3 : b | 1);
}

KEEP uint64_t other_order(uint64_t a, uint64_t b, uint64_t c) {
  if ((int64_t)a < (int64_t)b)
    return c * a;
  return c / (a < b ? 3 : b | 1);
}

KEEP int64_t neighbours(int64_t x, int64_t c) {
  if (x < 10)
    return c * c;
  return x == 10 ? c : c / x;
}

KEEP int64_t strangers(int64_t x, int64_t c) {
  if (x < 10)
    return c * c;
  return x == 12 ? c : c / x;
}

/* With a NaN, neither order holds and the two are not equal. */
KEEP int floating(double a, double b) { return a < b ? 1 : a > b ? 2 : a == b ? 3 : 4; }

int main(void) {
  EXPECT(other_sign(-1, 1, 2) == (uint64_t)-2 && other_sign(4, 4, 9) == 3);
  EXPECT(other_sign(6, 4, 10) == 2);
  EXPECT(other_order(1, -1, 9) == 3 && other_order(-1, 1, 9) == (uint64_t)-9);
  EXPECT(neighbours(9, 22) == 484 && neighbours(10, 22) == 22 && neighbours(11, 22) == 2);
  EXPECT(strangers(9, 22) == 484 && strangers(11, 22) == 2 && strangers(12, 22) == 22);
  EXPECT(floating(__builtin_nan(""), 1) == 4 && floating(1, 1) == 3);
  return 0;
}
/* { dg-final { fired other_sign compare.repeated { target powerpc64*-*-* } } } */
/* { dg-final { not-fired other_order compare.* { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { fired neighbours compare.neighbour { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { insn-count neighbours cmpdi 1 { target powerpc64*-*-* } } } */
/* { dg-final { not-fired strangers compare.* { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { not-fired floating compare.* } } */
