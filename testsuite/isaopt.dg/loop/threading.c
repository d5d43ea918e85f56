/* A test is left out on a way that decides it. */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fchecking -fno-thread-jumps -fno-tree-dominator-opts -fno-tree-vrp -fno-if-conversion -fno-tree-loop-optimize" } */
#include "test.h"

/* The arm that sets `state` jumps to its test. */
#define STEP(fresh)                                                                                \
  long sum = 0;                                                                                    \
  for (; *from; from++) {                                                                          \
    long state;                                                                                    \
    if (__builtin_expect_with_probability(*from & 1, 1, 0.3)) {                                    \
      *to++ = sum;                                                                                 \
      state = fresh;                                                                               \
    } else {                                                                                       \
      state = from[1];                                                                             \
    }                                                                                              \
    if (state < 8)                                                                                 \
      to[1] = sum += state;                                                                        \
  }                                                                                                \
  return sum

KEEP long range(const long *from, long *to) { STEP(*from >> 1 & 7); }
KEEP long range_above(const long *from, long *to) { STEP((*from >> 1 & 7) + 8); }
KEEP long range_too_wide(const long *from, long *to) { STEP(*from >> 1 & 15); }

/* That the count goes on is known on the way in, but the branch must still count. */
KEEP uint64_t counted(uint64_t sum, long times) {
  for (long outer = times; outer > 0; outer--)
    for (long inner = outer; inner > 0; inner--)
      for (long count = 100; count; count--)
        sum ^= sum + 7;
  return sum;
}

int main(void) {
  static const long values[] = {2, 3, 4, 17, 31, 6, 5, 0};
  long to[8];
  EXPECT(counted(2, 3) == 0xfffffffffffffff9);
  EXPECT(range_above(values, to) == 3 + 5);
  EXPECT(range(values, to) == 3 + 1 + 0 + 7 + 5 + 2);
  EXPECT(range_too_wide(values, to) == 3 + 1 + 5 + 2);
  return 0;
}

/* { dg-final { fired range_above loop.threaded } } */
/* { dg-final { fired range loop.threaded } } */
/* { dg-final { not-fired counted loop.threaded } } */
/* { dg-final { not-fired range_too_wide loop.threaded } } */
