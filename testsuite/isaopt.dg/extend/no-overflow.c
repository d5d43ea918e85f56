/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
#include "test.h"
#include <limits.h>

KEEP const char *fires(const char *base, int i) { return &base[(long)(i + 1) * 3]; }

KEEP long in_loop(const short *table, const char *moves, int i) {
  long sum = 0;
  for (; *moves; moves++) {
    sum += table[i];
    if (*moves == '+')
      i += 2;
    else if (*moves == '-')
      i--;
  }
  return sum;
}

/* Unsigned, but GCC has found its range. */
static unsigned rows[8][256];
KEEP unsigned by_range(unsigned x) {
  for (unsigned i = 0; i != 8; i++)
    x = (x >> i) ^ rows[i][x & 255];
  return x;
}

/* z has the operand in memory until allocation. */
KEEP const char *from_memory(const char *base, const int *terms) {
  return &base[(long)(*terms + 2) * 3];
}

KEEP const char *wraps(const char *base, int i) { return &base[(long)(int)(i + 1U) * 3]; }

KEEP __attribute__((optimize("wrapv"))) const char *told_to_wrap(const char *base, int i) {
  return &base[(long)(i + 1) * 3];
}

/* Both sums set one pseudo, and only the first is known to fit. */
KEEP const char *shares_pseudo(const char *base, int i, int j, int is_exact) {
  int sum = 0;
  if (is_exact)
    sum = i + j;
  else
    sum = (int)((unsigned)i - (unsigned)j);
  return &base[(long)sum * 3];
}

/* POWER adds this constant in two steps, the first of which overflows. */
KEEP const char *in_two_steps(const char *base, int i) { return &base[(long)(i + 0x18000) * 3]; }

/* It overflows, which C forbids and GCC lets pass. */
KEEP long hash(const char *text, const long *buckets, unsigned long size) {
  int h = 0;
  while (*text)
    h = h * 128 + *text++;
  return buckets[h % size];
}

static long distance(const char *to, const char *from) { return (uintptr_t)to - (uintptr_t)from; }

int main(void) {
  static const char origin[1];
  static const short table[] = {1, 2, 4, 8};
  static const long buckets[] = {0, 1, 2, 3, 4, 5, 6};
  EXPECT(distance(fires(origin, -7), origin) == -18);
  EXPECT(distance(fires(origin, INT_MAX - 1), origin) == 3L * INT_MAX);
  EXPECT(in_loop(table + 2, "--+.", 0) == 4 + 2 + 1 + 4);
  EXPECT(distance(from_memory(origin, (int[]){-9}), origin) == -21);
  rows[7][0] = 9;
  EXPECT(by_range(5) == 9);
  EXPECT(distance(wraps(origin, INT_MAX), origin) == 3L * INT_MIN);
  EXPECT(distance(told_to_wrap(origin, INT_MAX), origin) == 3L * INT_MIN);
  EXPECT(distance(shares_pseudo(origin, INT_MAX, -1, 0), origin) == 3L * INT_MIN);
  EXPECT(distance(shares_pseudo(origin, INT_MAX, -1, 1), origin) == 3L * (INT_MAX - 1));
  EXPECT(distance(in_two_steps(origin, INT_MAX - 0x18000), origin) == 3L * INT_MAX);
  EXPECT(hash("\x7f\x7f\x7f\x7f\x7f\x7f", buckets, 7) == ULONG_MAX % 7);
  return 0;
}
/* { dg-final { fired fires extend.no-overflow } } */
/* { dg-final { insn-count fires extsw|lgfr 0 } } */
/* { dg-final { fired in_loop extend.no-overflow } } */
/* { dg-final { insn-count in_loop extsw|lgfr 0 } } */
/* { dg-final { fired by_range extend.no-overflow } } */
/* { dg-final { insn-count from_memory lgfr 0 { target s390x-*-* } } } */
/* { dg-final { not-fired wraps extend.no-overflow } } */
/* { dg-final { not-fired told_to_wrap extend.no-overflow } } */
/* { dg-final { not-fired in_two_steps extend.no-overflow { target powerpc*-*-* } } } */
/* { dg-final { not-fired hash extend.no-overflow } } */
