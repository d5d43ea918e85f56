/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-pre -fno-tree-loop-optimize -fplugin-arg-isaopt-passes=schedule" } */
#include "test.h"

#define RARELY(condition) __builtin_expect_with_probability(condition, 1, 0.01)

/* The next trip's index is worked out while this one's limit is loaded. */
KEEP_HOT long rotates(const long *next, unsigned long at, const volatile long *limit) {
  do {
    at = next[at * 2];
    if (RARELY(at == 0))
      return -1;
  } while (!RARELY(*limit == 0));
  return (long)at;
}

/* Only a trip that runs may load. */
KEEP_HOT long keeps_load(const long *const *chain, const volatile long *limit) {
  do {
    const long *const *following = (const long *const *)*chain;
    if (RARELY(chain[1] == 0))
      return -1;
    chain = following;
  } while (!RARELY(*limit == 0));
  return chain != 0;
}

/* Only a trip that runs may divide. */
KEEP_HOT long keeps_division(const long *next, long at, const volatile long *limit) {
  do {
    at = next[4 / at];
    if (RARELY(at == 7))
      return -1;
  } while (!RARELY(*limit == 0));
  return at;
}

int main(void) {
  const long zero = 0, one = 1, next[] = {2, 0, 0, 0, 0};
  EXPECT(rotates(next, 0, &zero) == 2 && rotates(next, 0, &one) == -1);
  const long *const chain[] = {0, &one};
  EXPECT(keeps_load(chain, &zero) == 0);
  EXPECT(keeps_division(next, 2, &zero) == 0);
  return 0;
}

/* { dg-final { fired rotates schedule.rotate } } */
/* { dg-final { not-fired keeps_load schedule.rotate } } */
/* { dg-final { insn-count keeps_division divd|divw|dsgr 1 } } */
