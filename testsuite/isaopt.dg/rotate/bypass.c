/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-vectorize -fplugin-arg-isaopt-passes=rotate" } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP void fires(int32_t x, uint32_t *out) {
  const int32_t y = x >> 9;
  out[0] = (y & 0xff) << 2;
  out[1] = (y & 0x3f00) << 4;
}
/* The second reader keeps a copy of the sign, which the upper half of `x` does not hold. */
KEEP void holds_back(uint64_t x, uint32_t *out) {
  const int32_t y = (int32_t)x >> 19;
  out[0] = (y & 0xff) << 2;
  out[1] = (y & 0x3f00) << 4;
}

int main(void) {
  uint32_t out[2];
  fires(-0x12345678, out);
  EXPECT(out[0] == 0x350 && out[1] == 0x25000);
  holds_back(0x80000000, out);
  EXPECT(out[0] == 0 && out[1] == 0x30000);
  return 0;
}
/* { dg-final { fired fires rotate.bypass { target powerpc64*-*-* } } } */
/* { dg-final { shorter fires { target powerpc64*-*-* } } } */
/* { dg-final { not-fired holds_back rotate.bypass } } */
