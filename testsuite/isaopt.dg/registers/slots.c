/* Spilled values in idle registers. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fira-region=one -fno-caller-saves -fPIC -fplugin-arg-isaopt-passes=registers" } */
#include "subjects.h"

#ifdef __s390__
#define LAST_PRESERVED "r14"
#else
#define LAST_PRESERVED "r31"
#endif

/* Each trip loses every register that could hold a value. */
KEEP unsigned long always_squeezed(unsigned long scale, unsigned long limit) {
  return SUM_BYTES(scale, limit, (SPILL_ALL(), call()));
}

/* The slot changes in each trip, behind the register's back. */
KEEP unsigned long changed_by_asm(unsigned long scale, unsigned long limit) {
  return SUM_BYTES(scale, limit, ({
                     __asm__("" : "+m"(scale));
                     SPILL_ALL();
                     scale += 3;
                   }));
}

/* The spill is read behind the call, by when no register holds it. */
KEEP unsigned long spills_once(unsigned long a) {
  SPILL_ALL();
  __asm__ volatile("" ::: LAST_PRESERVED);
  return a;
}

int main(void) {
  EXPECT(spills_once(12345) == 12345);
  EXPECT(reloads(7, 3, 1000) == 0x458);
  __builtin_printf("%lx %lx\n", calls_in_loop(7, 30, 1000), ends_in_call(1, 20, 3));
  __builtin_printf("%lx %lx\n", always_squeezed(5, 9), changed_by_asm(5, 9));
  return 0;
}
/* { dg-final { prints-as-stock } } */
/* { dg-final { fired reloads registers.held } } */
/* { dg-final { fired reloads registers.still-held } } */
/* { dg-final { fired reloads registers.coalesced } } */
/* { dg-final { fired calls_in_loop registers.held { target powerpc64le-*-* } } } */
/* { dg-final { fired ends_in_call registers.promoted { target s390x-*-* } } } */
/* { dg-final { fired reloads registers.dead-spill { target powerpc*-*-* } } } */
/* { dg-final { not-fired always_squeezed registers.held { target powerpc*-*-* } } } */
/* { dg-final { not-fired always_squeezed registers.promoted { target powerpc*-*-* } } } */
/* { dg-final { not-fired spills_once registers.dead-spill } } */
/* { dg-final { not-fired spills_once registers.still-held } } */
