/* An asm that sets the flags and hands them back. GCC 12 has no "=@cc" for these targets, so the
 * asm copies them to a register itself. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "wasteful.h"

SUBJECT(flags_from_asm) {
  const uint32_t before = wasteful(a, b);
  uint32_t flags;
#ifdef __s390x__
  __asm__("clr %1,%2; ipm %0" : "=d"(flags) : "d"(before), "d"((uint32_t)c) : "cc");
  return wasteful(c, before) + (flags >> 28 & 3);
#else
  __asm__("cmplw 0,%1,%2; mfcr %0" : "=r"(flags) : "r"(before), "r"((uint32_t)c) : "cr0");
  return wasteful(c, before) + (flags >> 29);
#endif
}

int main(void) {
  EXERCISE(flags_from_asm);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited flags_from_asm } } */
