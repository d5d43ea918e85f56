/* An extension cannot sink past a stack probe that may throw, and so may keep its register. */
/* { dg-do run } */
/* { dg-options "-O2 -fstack-check -fexceptions -fnon-call-exceptions" } */
/* { dg-additional-options "-march=z13" { target s390x-*-* } } */
#include "test.h"

KEEP void put(char *p, unsigned v) { *p = v; }

KEEP short f(void *m, unsigned a, signed char b, unsigned short c) {
  char bytes[24] __attribute__((aligned(64)));
  if (c >= 16)
    put(bytes, b);
  return a;
}

int main(void) { return f(0, 1, 2, 30) != 1; }
