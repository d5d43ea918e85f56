/* A path that makes no call needs no frame. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=registers" } */
#include "subjects.h"

/* The call is in the loop, so copies around it would run on every trip. */
KEEP unsigned long holds_back(unsigned long scale, unsigned long limit) {
  unsigned long sum = scale;
  do
    sum = mix(sum, scale);
  while (--limit);
  return sum + scale;
}

int main(void) {
  EXPECT(slow_path(7, 3, 1000) == 1009 && calls == 0);
  EXPECT(slow_path(1026, 0, 5) == 1031 && calls == 1);
  EXPECT(holds_back(2, 2) == 64);
  return 0;
}
/* { dg-final { fired slow_path registers.shrink-wrap } } */
/* { dg-final { not-fired holds_back registers.shrink-wrap } } */
/* { dg-final { insns-lack slow_path {^(stmg|std|stdu) } } } */
