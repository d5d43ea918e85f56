/* An asm goto ends its block, and its output is live on both edges. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "wasteful.h"

SUBJECT(jumps_if_odd) {
  uint32_t low = wasteful(a, b);
#ifdef __s390x__
  __asm__ goto("ahi %0,2; tmll %0,1; jne %l[odd]" : "+d"(low) : : "cc" : odd);
#else
  __asm__ goto("addi %0,%0,2; andi. 0,%0,1; bne 0,%l[odd]" : "+b"(low) : : "cr0", "r0" : odd);
#endif
  return wasteful(low, c);
odd:
  return low + c;
}

int main(void) {
  EXERCISE(jumps_if_odd);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited jumps_if_odd } } */
