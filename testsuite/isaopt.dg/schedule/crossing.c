/* { dg-do run } */
/* { dg-options "-O2 -fno-schedule-insns -fno-if-conversion -fno-if-conversion2 -fno-tree-sink -fno-tree-ter -fplugin-arg-isaopt-passes=schedule" } */
/* { dg-additional-options "-mtune=power9" { target powerpc*-*-* } } */
#include "test.h"

#define RARELY(condition) __builtin_expect_with_probability(condition, 1, 0.001)

KEEP long other(long x) { return x; }

/* The index is worked out while the first test waits for its loads. */
KEEP long hoists(const long *const *p, const long *table, unsigned long i) {
  if (RARELY(**p == 0))
    return other(0);
  return table[i];
}

/* The test guards the load. */
KEEP long keeps_load(const long *const *p, const long *q) {
  if (RARELY(**p == 0))
    return other(0);
  return *q;
}

/* Too often it would be worked out in vain. */
KEEP long keeps_unlikely(const long *const *p, const long *table, unsigned long i) {
  if (__builtin_expect_with_probability(**p == 0, 1, 0.5))
    return other(0);
  return table[i];
}

KEEP void sinks(long *out, long a, const long *p) {
  const long scaled = a << 5;
  if (*p)
    out[1] = scaled, out[0] = out[2] * out[3];
  else
    other(0);
}

/* Both sides read it. */
KEEP long keeps_shared(long *out, long a, const long *p) {
  const long scaled = a << 5;
  if (*p)
    out[1] = scaled, out[0] = out[2] * out[3];
  else
    return other(scaled);
  return 0;
}

int main(void) {
  long words[] = {0, 1, 6, 7};
  const long *zero = &words[0];
  const long *one = &words[1];
  EXPECT(hoists(&one, words, 3) == 7 && hoists(&zero, 0, 3) == 0);
  EXPECT(keeps_load(&one, words + 2) == 6 && keeps_load(&zero, 0) == 0);
  EXPECT(keeps_unlikely(&one, words, 2) == 6);
  EXPECT(keeps_shared(0, 2, zero) == 64);
  sinks(0, 2, zero);
  sinks(words, 2, one);
  EXPECT(words[0] == 42 && words[1] == 64);
  return 0;
}

/* { dg-final { fired hoists schedule.hoist } } */
/* { dg-final { not-fired keeps_load schedule.hoist } } */
/* { dg-final { not-fired keeps_unlikely schedule.hoist } } */
/* { dg-final { fired sinks schedule.sink } } */
/* { dg-final { not-fired keeps_shared schedule.sink } } */
