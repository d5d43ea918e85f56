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

KEEP static long take(long length, const uint8_t *end) { return length * 100 + end[-1]; }

/* Both are wanted afterwards. */
KEEP long read_later(const uint8_t *p, uint8_t *q, long n) {
  const uint8_t *const start = p;
  *q = 0;
  do
    *q++ = *p++ * 3;
  while (p[-1] != n);
  return take(p - start, q);
}

KEEP void holds_back(const uint8_t *p, uint8_t *q, long last) {
  long byte = 0;
  *q = 0;
  do {
    byte = *p++;
    if (byte != 2)
      *q++ = byte;
  } while (__builtin_expect(byte != last, 1));
}

/* The position starts afresh on one way round. */
KEEP void restarts(const uint8_t *p, long *last_seen, long position, long last) {
  long byte = 0;
  last_seen[0] = 0;
  do {
    byte = *p++;
    last_seen[byte] = position++;
    if (__builtin_expect(byte == 2, 0))
      position = p[-2];
  } while (__builtin_expect(byte != last, 1));
}

int main(void) {
  static const uint8_t text[] = {1, 2, 3, 1};
  uint32_t seen[4] = {0};
  uint8_t copy[5] = {0};
  long positions[4] = {0};
  fires(text, seen, 7, 0);
  EXPECT(seen[1] == 0);
  fires(text, seen, -2U, 4);
  EXPECT(seen[1] == 1 && seen[2] == -1U && seen[3] == 0);
  EXPECT(read_later(text, copy, 3) == 309);
  holds_back(text, copy, 3);
  EXPECT(copy[0] == 1 && copy[1] == 3);
  restarts(text, positions, 7, 3);
  EXPECT(positions[2] == 8 && positions[3] == 1);
  return 0;
}
/* { dg-final { fired fires loop.merged-counter } } */
/* { dg-final { fired read_later loop.merged-counter { target s390x-*-* } } } */
/* { dg-final { not-fired holds_back loop.merged-counter } } */
/* { dg-final { not-fired restarts loop.merged-counter } } */
