/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate" } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t fires(uint64_t a, uint64_t b, uint64_t c) {
  return (a << 20) + ((b & 0x3ff) << 10) + (c & 0x3ff);
}
/* The fields share a bit, whose carry an insert would lose. */
KEEP uint64_t holds_back(uint64_t a, uint64_t b, uint64_t c) {
  return (a << 19) + ((b & 0x3ff) << 10) + (c & 0x7ff);
}

KEEP uint32_t colour(uint32_t r, uint32_t g, uint32_t b) {
  return (r & 0xf8) << 8 | (g & 0xfc) << 3 | (b & 0xf8) >> 3;
}
KEEP uint32_t swap_neighbours(uint32_t x) {
  return (x & 0x00ff00ffU) << 8 | (x >> 8 & 0x00ff00ffU);
}
KEEP uint64_t middle(uint64_t a, uint64_t b) {
  const uint64_t field = UINT64_C(0xff) << 36;
  return (a & ~field) | (b << 20 & field);
}
/* Two words of a pair, on a 32-bit machine. */
KEEP uint64_t pair(uint64_t x) { return x << 12 & UINT64_C(0x0000ffffffff0000); }
/* The low bits come from the top of the word, not of the register. GCC 12 gets this wrong by itself
 * if the fields are joined as one masked rotate. */
KEEP uint32_t wraps(uint32_t a, uint64_t b) {
  const uint32_t x = b * b;
  return (a & 0x00fffff0U) + (x << 24) + (x >> 8 & 0xf);
}

int main(void) {
  EXPECT(fires(3, -1, -2) == 0x3ffffe);
  EXPECT(holds_back(1, -1, -1) == 0x1803ff);
  EXPECT(colour(0x1ff, 0x104, 0x10f) == 0xf821);
  EXPECT(swap_neighbours(0x8899aabb) == 0x9988bbaa);
  EXPECT(middle(-1, 0x1a5ffff) == UINT64_C(0xfffffa5fffffffff));
  EXPECT(pair(UINT64_C(0x0123456789abcdef)) == UINT64_C(0x0000789abcde0000));
  EXPECT(wraps(0x12345678, UINT64_C(0x700000031)) == 0x61345679);
  return 0;
}
/* { dg-final { fired fires rotate.insert { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { shorter fires { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { not-fired holds_back rotate.insert { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { shorter colour } } */
/* { dg-final { shorter swap_neighbours } } */
/* { dg-final { shorter middle { target powerpc64*-*-* s390x-*-* } } } */
