/* The user has reserved the count register. */
/* { dg-do run { target powerpc*-*-* } } */
/* { dg-options "-O2 -ffixed-ctr" } */
#include "test.h"

KEEP long find(const unsigned *next, unsigned at, unsigned limit, unsigned tries) {
  do {
    at = next[at];
    if (at <= limit)
      return at;
  } while (--tries);
  return -1;
}

int main(void) {
  static const unsigned next[] = {3, 0, 1, 2};
  return find(next, 0, 1, 9) != 1 || find(next, 0, 1, 2) != -1;
}

/* { dg-final { not-fired find compare.count-register } } */
/* { dg-final { insn-count find mtctr|bdnz|bdz 0 } } */
