/* A throw leaves functions that use idle registers, and lands in one that still needs them. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fira-region=one -fno-caller-saves -fPIC" } */
#include "subjects.h"

KEEP static void may_throw(unsigned long value) {
  if (value & 4)
    throw value;
}

extern "C" KEEP unsigned long is_left(unsigned long scale, unsigned long limit) {
  return SUM_BYTES(scale, limit,
                   if (__builtin_expect(bytes[i & 7] > 128, 0))(SPILL_ALL(), may_throw(i)));
}

extern "C" KEEP unsigned long catches(unsigned long scale, unsigned long limit) {
  unsigned long sum = 0;
  for (unsigned long i = 0; i < limit; i++) {
    sum = (sum << 1) ^ (scale - bytes[i & 7]);
    if (__builtin_expect(bytes[i & 7] <= 128, 1))
      continue;
    SPILL_ALL();
    try {
      sum += is_left(sum, i + 2);
    } catch (unsigned long thrown) {
      sum += thrown * scale;
    }
  }
  return sum;
}

int main() { __builtin_printf("%lx\n", catches(77, 30)); }
/* { dg-final { prints-as-stock } } */
/* { dg-final { fired is_left registers.held } } */
/* { dg-final { fired catches registers.held } } */
