/* An extension is idle only if a load that may throw still gets the same input. */
/* { dg-do run } */
/* { dg-options "-O2 -fPIC -fexceptions -fnon-call-exceptions" } */
/* { dg-additional-options "-march=zEC12" { target s390x-*-* } } */
#include "test.h"

KEEP unsigned char f(int *m, long a, int b, unsigned char c) {
  for (unsigned long i = c & 7; i < 9; i++) {
    a = (unsigned char)a;
    b = (unsigned)b + m[i & 7];
  }
  return (unsigned)b * 3 + (unsigned)a;
}

int main(void) { return f((int[8]){0}, 1, 1, 0) != 4; }
