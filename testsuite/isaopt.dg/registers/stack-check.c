/* Probes move the stack pointer away and back, and a spill slot outlives that. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fira-region=one -fno-caller-saves -fstack-check -fstack-protector-strong -fno-shrink-wrap -fno-schedule-insns" } */
/* { dg-additional-options "-mbackchain" { target s390x-*-* } } */
#include "subjects.h"

KEEP unsigned long spills_early(unsigned long a, unsigned long b, unsigned long c) {
  SPILL_ALL();
  return SUM_BYTES(a, b, if (__builtin_expect(bytes[i & 7] > 128, 0)) call()) ^ c;
}

int main(void) {
  EXPECT(spills_early(1, 0, 0x1234) == 0x1234);
  __builtin_printf("%lx\n", spills_early(5, 9, 0x777));
  return 0;
}
/* { dg-final { prints-as-stock } } */
