/* A value that a register still holds is not loaded, or computed, again. GCC's own searches are
 * off. */
/* { dg-do run } */
/* { dg-additional-options "-fno-tree-fre -fno-tree-pre -fno-tree-dominator-opts -fno-code-hoisting -fno-gcse -fno-schedule-insns -fplugin-arg-isaopt-passes=memory" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

/* One way between two loads of p[0] does BETWEEN. */
#define RELOAD(BETWEEN)                                                                            \
  const long first = p[0];                                                                         \
  if (first > c)                                                                                   \
    BETWEEN;                                                                                       \
  return (first + c) * p[0]

KEEP long reloaded(long *p, long c) { RELOAD(p[1] = c); }
KEEP long stored_between(long *p, long c, long *q) { RELOAD(*q = c); }
KEEP long twice_volatile(volatile long *p, long c) { RELOAD(p[1] = c); }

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
  long words[] = {4, 0};
  EXPECT(reloaded(words, 3) == 28 && twice_volatile(words, 3) == 28);
  EXPECT(stored_between(words, 3, words) == 21);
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
