/* Merging the two compares before allocation would keep z's condition code alive over a join, where
 * GCC's later if-conversion overwrites it. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-additional-options "-march=z196" { target s390x-*-* } } */
#include "test.h"

#define FOUR(s) s s s s
KEEP void f(unsigned long a, unsigned long b, unsigned long p, unsigned long *o) {
  unsigned long x = o[1], y = o[2];
  if (a == b) {
    x = p;
    y = (unsigned short)y;
  }
  FOUR(FOUR(((volatile unsigned long *)o)[1] = x;))
  ((unsigned char *)o)[3 * sizeof *o] = y;
  if (a > b)
    o[0] = 5;
}

int main(void) {
  unsigned long o[4] = {0, 1, 0x12345, 3};
  f(-1, 1, 2, o);
  return o[0] != 5;
}
