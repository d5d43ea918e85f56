/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fno-unroll-loops -fno-ivopts -fplugin-arg-isaopt-passes=extend,loop" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

/* The position is a word, which may wrap, so GCC keeps both it and the pointer. */
KEEP void fires(const uint8_t *p, uint32_t *last_seen, uint32_t position, long n) {
  for (; n > 0; n--)
    last_seen[*p++] = position++;
}

/* The pointer is wanted afterwards. */
KEEP const uint8_t *ends_early(const uint8_t *p, uint32_t *last_seen, uint32_t position) {
  uint8_t byte = 0;
  last_seen[0] = 0;
  do
    last_seen[byte = *p++] = position++;
  while (byte);
  return p;
}

KEEP void holds_back(const uint8_t *p, uint32_t *last_seen, uint32_t position, long n) {
  for (; n > 0; n--, p++)
    if (*p & 1)
      last_seen[*p] = position++;
}

/* The position starts afresh on one way round. */
KEEP void restarts(const uint8_t *p, uint32_t *last_seen, uint32_t position, long n) {
  for (; n > 0; n--, p++) {
    last_seen[*p] = position++;
    if (__builtin_expect(position == 0, 0))
      position = last_seen[0];
  }
}

int main(void) {
  static const uint8_t text[] = {1, 2, 3, 1, 0};
  uint32_t seen[4] = {40};
  fires(text, seen, 7, 0);
  EXPECT(seen[1] == 0);
  fires(text, seen, -2U, 4);
  EXPECT(seen[1] == 1 && seen[2] == -1U && seen[3] == 0);
  EXPECT(ends_early(text, seen, -1U) == text + 5 && seen[1] == 2 && seen[2] == 0);
  EXPECT(ends_early(text + 4, seen, 40) == text + 5);
  holds_back(text, seen, 10, 4);
  EXPECT(seen[1] == 12 && seen[3] == 11);
  restarts(text, seen, -2U, 4);
  EXPECT(seen[1] == 41 && seen[3] == 40);
  return 0;
}
/* { dg-final { fired fires loop.merged-counter } } */
/* { dg-final { fired ends_early loop.merged-counter { target powerpc*-*-* } } } */
/* { dg-final { not-fired holds_back loop.merged-counter } } */
/* { dg-final { not-fired restarts loop.merged-counter } } */
