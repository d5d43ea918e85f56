/* z's branch on index clobbers the condition code only once it is split, so the two compares of a
 * and b must not be merged across it. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-additional-options "-march=z196" { target s390x-*-* } } */
#include "test.h"

KEEP long f(volatile long *o, unsigned long a, unsigned long b, long i, long step) {
  long end = o[2];
  unsigned long x = o[0], y = o[1];
  if (a == b)
    return 1;
  i += step;
  if (i <= end) {
    o[3] = i;
    return (a > b) + x;
  }
  return i + y;
}

int main(void) {
  long o[4] = {10, 20, 5};
  return f(o, 2, 1, 0, 1) != 11 || f(o, 1, 2, 0, 1) != 10;
}
