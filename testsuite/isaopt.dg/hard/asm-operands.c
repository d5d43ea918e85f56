/* An asm reads whole registers, may leave junk above a narrow output, and may clobber the flags. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "wasteful.h"

#ifdef __s390x__
#define COPY "lgr %0,%1"
#define SPOIL_FLAGS "cr %0,%0"
#define FLAGS "cc"
#else
#define COPY "mr %0,%1"
#define SPOIL_FLAGS "cmpw 0,%0,%0"
#define FLAGS "cr0"
#endif

SUBJECT(input_keeps_its_extension) {
  unsigned long whole;
  __asm__(COPY : "=r"(whole) : "r"((long)(int32_t)wasteful(a, b)));
  return wasteful(c, whole) ^ whole;
}

SUBJECT(output_is_not_extended) {
  uint32_t narrow;
  __asm__(COPY : "=r"(narrow) : "r"((unsigned long)wasteful(a, b)));
  return wasteful(c, b) + narrow;
}

SUBJECT(flags_are_clobbered) {
  unsigned long difference = a - b;
  __asm__ volatile(SPOIL_FLAGS : : "r"(difference) : FLAGS);
  return difference ? wasteful(difference, c) : c;
}

int main(void) {
  EXERCISE(input_keeps_its_extension);
  EXERCISE(output_is_not_extended);
  EXERCISE(flags_are_clobbered);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited input_keeps_its_extension } } */
/* { dg-final { edited output_is_not_extended } } */
/* { dg-final { edited flags_are_clobbered } } */
