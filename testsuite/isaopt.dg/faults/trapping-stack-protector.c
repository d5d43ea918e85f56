/* An insert must not clobber flags that live across a load that may throw. */
/* { dg-do run } */
/* { dg-options "-O2 -fstack-protector-all -fnon-call-exceptions" } */
/* { dg-additional-options "-march=arch14 -mtune=zEC12" { target s390x-*-* } } */
#include "test.h"

KEEP int f(void *m, int a, int b, int c) {
  long v = (uint64_t)b ^ (uint64_t)a;
  if ((long)b >= (long)a)
    v = ((uint64_t)c & 0xfffff00000) << 24 | ((uint64_t)c >> 24 & 0xfffff00000) |
        ((uint64_t)c & 0xf00000fffff);
  return v;
}

int main(void) { return f(0, 2, 1, 0) != 3; }
