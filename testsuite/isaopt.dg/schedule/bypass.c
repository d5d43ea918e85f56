/* Each sum has another reader, or GCC would merge it into this one by itself. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-forwprop -fno-forward-propagate -fno-auto-inc-dec -fno-schedule-insns -fno-schedule-insns2 -fplugin-arg-isaopt-passes=schedule" } */
#include "test.h"

/* The loads take the step in their displacements. */
KEEP long *displaces(long *p, long *out) {
  __asm__ volatile("" : "+r"(p));
  p += 3;
  out[0] = p[1] * p[2] * p[3];
  return p;
}

/* Likewise for a step of the index. */
KEEP unsigned indexes(const unsigned char *text, unsigned long length) {
  unsigned hash = 0;
  for (; length > 0; length--)
    hash = hash * 2 + text[length - 1];
  return hash;
}

KEEP long other(long x) { return x; }

/* The test need not wait for the difference. */
KEEP long tests_equality(const long *p, long *out) {
  const long count = *out = *p - 5;
  return count == 3 ? 0 : other(1) + 1;
}

/* The difference may wrap, so its order says nothing of its input's. */
KEEP long tests_order(const unsigned long *p, unsigned long *out) {
  const unsigned long count = *out = *p - 5;
  return count <= 3 ? 0 : other(1) + 1;
}

int main(void) {
  long words[] = {0, 0, 0, 0, 2, 3, 7};
  EXPECT(displaces(words, words) == words + 3 && words[0] == 42);
  EXPECT(indexes((const unsigned char *)"\1\2\3", 3) == 17);
  const unsigned long wraps = 4, meets = 8;
  unsigned long count = 0;
  EXPECT(tests_equality(words + 4, words) == 2 && words[0] == -3);
  words[1] = 8;
  EXPECT(!tests_equality(words + 1, words) && words[0] == 3);
  EXPECT(!tests_order(&meets, &count) && tests_order(&wraps, &count) == 2 && count == -1UL);
  return 0;
}

/* { dg-final { fired displaces schedule.bypass { target powerpc*-*-* } } } */
/* { dg-final { fired indexes schedule.bypass { target s390x-*-* } } } */
/* { dg-final { fired tests_equality schedule.bypass { target powerpc64*-*-* } } } */
/* { dg-final { not-fired tests_order schedule.bypass } } */
