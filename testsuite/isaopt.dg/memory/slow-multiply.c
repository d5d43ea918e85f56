/* Where the model's multiply is slow, a shift and a sum take its place. */
/* { dg-do run { target powerpc64*-*-* } } */
/* { dg-options "-O2 -mtune=power8 -fplugin-arg-isaopt-desc=$srcdir/isaopt.dg/memory/slow-multiply.desc" } */
#include "test.h"

KEEP long by_ten(long x) { return x * 10; }
KEEP long by_eleven(long x) { return x * 11; }

int main(void) {
  EXPECT(by_ten(-3) == -30 && by_eleven(-3) == -33);
  return 0;
}
/* { dg-final { fired by_ten memory.shift-and-add } } */
/* { dg-final { not-fired by_eleven memory.shift-and-add } } */
