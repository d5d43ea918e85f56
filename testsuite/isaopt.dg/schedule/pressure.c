/* { dg-do run } */
/* { dg-options "-O2 -fno-schedule-insns -fno-tree-ter -fno-tree-vectorize -fplugin-arg-isaopt-passes=schedule" } */
/* { dg-additional-options "-mtune=power9 -ffixed-14 -ffixed-15 -ffixed-16 -ffixed-17 -ffixed-18 -ffixed-19 -ffixed-20 -ffixed-21 -ffixed-22 -ffixed-23 -ffixed-24 -ffixed-25 -ffixed-26 -ffixed-27 -ffixed-28" { target powerpc*-*-* } } */
#include "test.h"

#define EACH(F)                                                                                    \
  F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11) F(12) F(13) F(14) F(15)
#define LOAD(n) const long value##n = in[n] + 1;
#define STORE(n) out[15 - (n)] = out[31 - (n)] = value##n;

/* Each value can be stored before the next is loaded. */
KEEP void apart(long *restrict out, const long *restrict in){EACH(LOAD) EACH(STORE)}

/* Here every load must come before every store. */
KEEP void aliased(long *out, const long *in){EACH(LOAD) EACH(STORE)}

KEEP void roomy(long *restrict out, const long *restrict in) {
  LOAD(0) LOAD(1) LOAD(2) STORE(0) STORE(1) STORE(2)
}

int main(void) {
  long in[32];
  long out[32];
  for (int i = 0; i < 16; i++)
    in[i] = i;
  apart(out, in);
  aliased(in, in);
  for (int i = 0; i < 16; i++)
    EXPECT(out[i] == 16 - i && in[i] == 16 - i);
  return 0;
}

/* { dg-final { fired apart schedule.pressure } } */
/* { dg-final { shorter apart { target powerpc64*-*-* } } } */
/* Without the plugin, z spills to floating-point registers and stores from them. */
/* { dg-final { insn-count apart std 0 { target s390x-*-* } } } */
/* { dg-final { not-fired aliased schedule.pressure } } */
/* { dg-final { not-fired roomy schedule.pressure } } */
