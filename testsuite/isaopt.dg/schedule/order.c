/* With GCC's schedulers off, the order given is the source's. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-schedule-insns -fno-schedule-insns2 -fno-tree-vectorize -fplugin-arg-isaopt-passes=schedule" } */
/* { dg-additional-options "-mtune=a2" { target powerpc*-*-* } } */
#include "test.h"

#define STEPS(out, in)                                                                             \
  (out)[0] = (in)[0] * 77777 + 1;                                                                  \
  (out)[1] = (in)[1] * (in)[1] * 99999 + 2

/* The second load can start early, in another register. */
KEEP void apart(long *restrict out, const long *restrict in, long a, long b, long *restrict sum) {
  *sum = a + b;
  STEPS(out, in);
}

/* The first store may change what the second load reads. */
KEEP void aliased(long *out, const long *in) { STEPS(out, in); }

KEEP void ordered(volatile long *restrict out, const volatile long *restrict in) {
  out[0] = in[0] + 1;
  out[1] = in[1] + 2;
}

KEEP void late_chain(long *restrict out, const long *in, long a, long b, long c) {
  out[0] = a;
  out[1] = b;
  out[2] = c;
  out[3] = a;
  out[4] = b;
  out[5] = in[0] * in[0];
}

int main(void) {
  long words[6] = {1, 2, 3};
  long out[6];
  apart(out, words, 4, 5, out + 2);
  EXPECT(out[0] == 77778 && out[1] == 399998 && out[2] == 9);
  words[0] = 0;
  aliased(words + 1, words);
  EXPECT(words[1] == 1 && words[2] == 100001);
  ordered(out, words);
  EXPECT(out[0] == 1 && out[1] == 3);
  late_chain(out, words + 1, 7, 8, 9);
  EXPECT(out[2] == 9 && out[4] == 8 && out[5] == 1);
  return 0;
}

/* { dg-final { fired late_chain schedule.reorder } } */
/* { dg-final { fired apart schedule.rename } } */
/* { dg-final { not-fired aliased schedule.rename } } */
/* { dg-final { unchanged ordered } } */
