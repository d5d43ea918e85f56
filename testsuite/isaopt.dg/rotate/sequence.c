/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate" } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t fires(uint64_t a) {
  const uint64_t x = a & UINT64_C(0x00ffff0000000000);
  return x << 16 | x >> 48;
}
/* The masked value is wanted too, so nothing can go. */
KEEP uint64_t holds_back(uint64_t a, uint64_t *masked) {
  const uint64_t x = a & UINT64_C(0x00ffff0000000000);
  *masked = x;
  return x << 16 | x >> 48;
}
/* Two runs, which two rotates cut out for less than it takes to build the constant. */
KEEP uint64_t two_masks(uint64_t a) { return a & UINT64_C(0x00ff0000ffff0000); }

int main(void) {
  uint64_t masked;
  EXPECT(fires(UINT64_C(0x0123456789abcdef)) == UINT64_C(0x4500000000000023));
  EXPECT(holds_back(-1, &masked) == UINT64_C(0xff000000000000ff));
  EXPECT(masked == UINT64_C(0x00ffff0000000000));
  EXPECT(two_masks(-1) == UINT64_C(0x00ff0000ffff0000));
  return 0;
}
/* { dg-final { fired fires rotate.sequence { target powerpc64*-*-* } } } */
/* { dg-final { shorter fires { target powerpc64*-*-* } } } */
/* { dg-final { not-fired holds_back rotate.* { target powerpc64*-*-* } } } */
/* { dg-final { shorter two_masks { target powerpc64*-*-* } } } */
