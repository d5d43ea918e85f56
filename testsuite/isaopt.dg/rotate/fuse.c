/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate" } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

/* The mask drops every copy of the sign, so the shift is a rotate. */
KEEP uint64_t fires(uint64_t x) { return (uint64_t)((int32_t)x >> 9 & 0xfff) << 4; }
KEEP uint64_t far(int32_t x) { return (uint64_t)(x >> 9 & 0xfff) << 40; }
/* The mask keeps one. */
KEEP uint64_t holds_back(int32_t x) { return (uint64_t)(x >> 21 & 0xfff) << 40; }

/* A word mask that wraps round fills the upper half, so the extension must stay. */
KEEP uint64_t wraps(uint32_t x) { return (x << 7 | x >> 25) & 0xff0000ffU; }
/* No word rotate reaches a field that straddles bit 32. */
KEEP uint64_t straddles(uint64_t x) { return (x >> 27 & 0x3ff) << 2; }

int main(void) {
  EXPECT(fires(-0x12345678) == 0x5d40);
  EXPECT(far(-0x12345678) == UINT64_C(0x5d4) << 40);
  EXPECT(holds_back(INT32_MIN) == UINT64_C(0xc00) << 40);
  EXPECT(wraps(UINT32_MAX) == 0xff0000ffU);
  EXPECT(straddles(UINT64_C(0x1f00000000)) == 0xf80);
  return 0;
}
/* { dg-final { fired fires rotate.fuse { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { insns-match fires {rlwinm [^;]*; blr} { target powerpc64*-*-* } } } */
/* { dg-final { insns-match far {risbgn [^;]*; br [^;]*} { target s390x-*-* } } } */
/* { dg-final { not-fired holds_back rotate.fuse { target powerpc64*-*-* s390x-*-* } } } */
