/* A value that a register still holds is not loaded, or computed, again. GCC's own searches are
 * off. */
/* { dg-do run } */
/* { dg-additional-options "-fno-tree-fre -fno-tree-pre -fno-tree-dominator-opts -fno-schedule-insns -fplugin-arg-isaopt-passes=memory" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP long reloaded(const int32_t *p, long c, long *out) {
  const uint64_t first = *(const uint32_t *)p;
  if (__builtin_expect(first * c > 5, 1))
    return *p * c + first;
  *out = c;
  return 0;
}

KEEP long stored_between(const int32_t *p, long c, int32_t *q) {
  const uint64_t first = *(const uint32_t *)p;
  *q = 7;
  if (__builtin_expect(first * c > 5, 1))
    return *p * c + first;
  return 0;
}

KEEP long twice_volatile(const volatile int32_t *p, long c) {
  const uint64_t first = *(const volatile uint32_t *)p;
  return first * c > 5 ? *p * c + first : 0;
}

KEEP void on_both_ways(long a, volatile long *p) {
  if (a & 1)
    p[0] = 9, p[1] = a;
  else
    p[2] = 9;
  p[a] = 9;
}

KEEP void on_one_way(long a, volatile long *p) {
  if (a & 1)
    p[0] = 8, p[1] = a;
  else
    p[2] = 7;
  p[a] = 9;
}

int main(void) {
  int32_t word = -2;
  long out = 0;
  EXPECT(reloaded(&word, 3, &out) == (long)(0xfffffffeULL - 6));
  EXPECT(twice_volatile(&word, 3) == (long)(0xfffffffeULL - 6));
  word = 4;
  EXPECT(stored_between(&word, 3, &word) == 25);
  long cells[5] = {0};
  on_both_ways(3, cells);
  on_one_way(4, cells);
  EXPECT(cells[0] == 9 && cells[2] == 7 && cells[3] == 9 && cells[4] == 9);
  return 0;
}
/* { dg-final { fired on_both_ways memory.repeated-value { target powerpc64*-*-* } } } */
/* { dg-final { not-fired on_one_way memory.repeated-value } } */
/* { dg-final { fired reloaded memory.repeated-load { target powerpc64*-*-* } } } */
/* { dg-final { not-fired stored_between memory.repeated-load } } */
/* { dg-final { not-fired twice_volatile memory.* } } */
