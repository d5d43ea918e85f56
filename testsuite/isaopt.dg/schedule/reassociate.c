/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-reassoc -fplugin-arg-isaopt-passes=schedule" } */
#include "test.h"

/* a ^ b is worked out during the multiplication. */
KEEP long regroups(long x, long a, long b) { return (x * x ^ a) ^ b; }

/* The inner result is wanted too. */
KEEP long keeps_shared(long x, long a, long b, long *inner) {
  const long first = x * x ^ a, second = first ^ b;
  inner[0] = second * x;
  inner[1] = first;
  return second;
}

KEEP long keeps_mixed(long x, long a, long b) { return (x * x ^ a) & b; }

int main(void) {
  long inner[2];
  EXPECT(regroups(3, 3, 6) == 12);
  EXPECT(keeps_shared(3, 3, 6, inner) == 12 && inner[1] == 10);
  EXPECT(keeps_mixed(3, 3, 6) == 2);
  return 0;
}

/* { dg-final { fired regroups schedule.reassociate } } */
/* { dg-final { not-fired keeps_shared schedule.reassociate } } */
/* { dg-final { not-fired keeps_mixed schedule.reassociate } } */
