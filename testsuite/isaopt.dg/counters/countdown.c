/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fno-unroll-loops -fplugin-arg-isaopt-passes=extend,loop -fno-ivopts" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

static unsigned calls;
KEEP static int visit(unsigned value) { return ++calls + value == 9; }

/* The call takes POWER's count register. */
KEEP void fires(long n) {
  long i = 0;
  do
    visit(0);
  while (++i != n);
}

/* A word that starts at 0 has all its values to go through. */
KEEP void from_zero(unsigned n) {
  do
    if (__builtin_expect(visit(0), 0))
      break;
  while (--n);
}

/* Neither test runs on every way round, so GCC counts no trips. */
KEEP void two_tests(long i, long n) {
  for (;;) {
    i++;
    if (visit(7)) {
      calls += 10;
      if (__builtin_expect(i == n, 0))
        return;
    } else {
      __asm__ volatile("");
      if (__builtin_expect(i == n, 0))
        break;
    }
  }
  calls += 100;
}

/* The scheduler puts the counter's compare beside the other one, in flags of its own. */
KEEP unsigned two_limits(const uint16_t *chain, unsigned at, unsigned lowest, int tries) {
  while (at >= lowest && tries > 0) {
    tries--;
    visit(0);
    at -= chain[at & 3];
  }
  return at;
}

/* There are two ways into the cycle, so GCC sees no loop. */
KEEP unsigned irreducible(const unsigned *p, long i, long n, int skips) {
  unsigned sum = 0;
  if (skips)
    goto middle;
  do {
    sum += *p;
  middle:
    sum *= 3;
  } while (__builtin_expect(++i != n, 1));
  return sum;
}

/* One way round does not step the counter. */
KEEP void holds_back(long n) {
  long i = 0;
  do
    if (!visit(7))
      i++;
  while (i != n);
}

KEEP void limit_moves(long n) {
  long i = 0;
  do
    n -= visit(7);
  while (++i != n);
}

static unsigned calls_since(void) {
  const unsigned made = calls;
  calls = 0;
  return made;
}

int main(void) {
  const unsigned one = 1;
  fires(5);
  EXPECT(calls_since() == 5);
  from_zero(3);
  EXPECT(calls_since() == 3);
  from_zero(0);
  EXPECT(calls_since() == 9);
  EXPECT(irreducible(&one, -1, 1, 0) == 12);
  EXPECT(irreducible(&one, 4, 7, 1) == 12);
  two_tests(-2, 3);
  EXPECT(calls_since() == 115);
  static const uint16_t chain[] = {1, 2, 3, 4};
  EXPECT(two_limits(chain, 20, 5, 2) == 15 && two_limits(chain, 20, 5, 9) == 3);
  EXPECT(calls_since() == 7);
  holds_back(5);
  EXPECT(calls_since() == 6);
  limit_moves(5);
  EXPECT(calls_since() == 4);
  return 0;
}
/* { dg-final { fired fires loop.countdown { target powerpc*-*-* } } } */
/* { dg-final { insn-count fires cmpd 0 { target powerpc*-*-* } } } */
/* { dg-final { fired two_tests loop.countdown } } */
/* { dg-final { insn-count two_tests brctg 2 { target s390x-*-* } } } */
/* { dg-final { fired two_limits loop.countdown { target powerpc*-*-* } } } */
/* { dg-final { not-fired holds_back loop.countdown } } */
/* { dg-final { not-fired limit_moves loop.countdown } } */
