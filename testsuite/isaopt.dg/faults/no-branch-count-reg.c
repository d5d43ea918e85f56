/* The user has asked for no branch on the count register. */
/* { dg-do run { target powerpc*-*-* } } */
/* { dg-options "-O2 -fno-branch-count-reg -fno-unroll-loops" } */
#include "test.h"

KEEP long follow(const unsigned *next, unsigned at, unsigned tries) {
  at = next[at];
  do
    at = next[at];
  while (--tries);
  return at * next[0] + next[1];
}

int main(void) {
  static const unsigned next[] = {3, 0, 1, 2};
  return follow(next, 0, 1) != 6;
}

/* { dg-final { not-fired follow compare.count-register } } */
/* { dg-final { insn-count follow mtctr|bdnz|bdz 0 } } */
