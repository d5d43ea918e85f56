/* A chain of shifts and sums becomes one multiply where the model prefers that. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

typedef uint32_t words __attribute__((vector_size(16)));

KEEP long scaled(long x) { return x * 24; }
/* Two instructions are faster than the multiply. */
KEEP long tripled(long x) { return x * 3; }
KEEP long two_sources(long x, long y) { return (x * 2 + y) * 8; }

KEEP void hashed(words *p, long n) {
  for (long i = 0; i < n; i++) {
    const words x = p[i];
    p[i] = ((((((x << 2) + x) << 3) + x) << 7) - x) << 2;
  }
}

/* The lanes change their width on the way. */
KEEP void relaned(words *p) {
  typedef uint16_t halves __attribute__((vector_size(16)));
  const halves y = (halves)((*p << 2) + *p);
  *p = (words)((y << 3) + y);
}

int main(void) {
  words data[2] = {{1, 2, 3, 0xffffffff}, {0x10000, 0, 7, 0x80000001}};
  EXPECT(scaled(-5) == -120 && tripled(7) == 21 && two_sources(1, 3) == 40);
  hashed(data, 2);
  EXPECT(data[0][1] == 2 * 20988 && data[0][3] == -20988U && data[1][3] == 20988);
  data[0][0] = 0x3000;
  relaned(data);
  EXPECT(data[0][0] == 0x7000);
  return 0;
}
/* { dg-final { fired scaled memory.multiply { target s390x-*-* } } } */
/* { dg-final { insn-count scaled mghi 1 { target s390x-*-* } } } */
/* { dg-final { not-fired tripled memory.multiply } } */
/* { dg-final { not-fired two_sources memory.multiply } } */
/* { dg-final { fired hashed memory.multiply { target s390x-*-* } } } */
/* { dg-final { insn-count hashed veslf 0 { target s390x-*-* } } } */
/* { dg-final { not-fired relaned memory.multiply } } */
