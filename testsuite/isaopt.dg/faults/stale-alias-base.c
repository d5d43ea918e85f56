/* A hoisted insn is renamed into a register whose base in GCC's alias analysis is still the old
 * one. The load of p[1] must not pass the store to buf[1]. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
#include "test.h"

KEEP unsigned long f(unsigned long **q, unsigned long b, unsigned long c, unsigned long k) {
  unsigned long buf[4] = {b, c, b, c};
  unsigned long t = **q, u = q[0][1], w = q[0][2];
  if (__builtin_expect(t * w * u != 77, 1)) {
    unsigned long *p = (unsigned long *)((char *)buf + k);
    unsigned long r = p[0];
    buf[1] = r * r * r;
    unsigned long s = p[1];
    return s * s * s * s + r;
  }
  return (u ^ w) / (unsigned long)q + t;
}

int main(void) {
  unsigned long z[3] = {11, 13, 17}, *q = z;
  return f(&q, 3, 5, 0) != 531444;
}
