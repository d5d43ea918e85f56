/* What GCC put side by side for fusion, or between a store and a load, stays there. */
/* { dg-do compile { target powerpc64le-*-* } } */
/* { dg-options "-O2 -mcpu=power8 -fplugin-arg-isaopt-passes=schedule" } */
#include "test.h"

KEEP long spaced(long *p, int *q, long a, long b) {
  __builtin_memcpy(p + 1, q, 4);
  q[1] = (int)a;
  return *(volatile short *)(q + 1) * b + p[5] * p[6];
}

__attribute__((target("cpu=power10"))) KEEP long fused(long a, long b, long c, const long *p) {
  return ((a & b) ^ c) + p[0] * p[1] * p[2];
}

/* { dg-final { insns-match spaced {stw .*ori 2,2,0.*lh[az] } } } */
/* { dg-final { insns-match fused {and [0-9,]*; xor } } } */
