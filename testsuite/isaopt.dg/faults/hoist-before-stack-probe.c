/* A hoisted copy of the stack pointer cannot be renamed in a probe that updates its address. */
/* { dg-do run } */
/* { dg-options "-O2 -fstack-check" } */
/* { dg-additional-options "-mtune=power10" { target powerpc64*-*-* } } */
#include "test.h"

KEEP void put(char *p, int v) { *p = v; }

KEEP long f(int a, unsigned b, long c) {
  if (c == b)
    return 0;
  char *bytes = __builtin_alloca((b & 131071) + 8);
  if (c <= b)
    put(bytes, c);
  put(bytes, c);
  return *bytes;
}

int main(void) { return f(1, 2, 3) != 3; }
