/* z196 has no risbgn, so an insert clobbers the condition code, and must not where that is live. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -march=z196" } */
#include "test.h"

KEEP uint64_t fires(uint64_t a, uint64_t b) { return (a & ~UINT64_C(0xff0)) | (b >> 2 & 0xff0); }
KEEP uint64_t selects(uint64_t a, uint64_t b, uint64_t c) {
  const uint64_t x = a < c ? b : c;
  const uint64_t y = (uint64_t)(uint16_t)(x >> 7) << 3;
  return a < c ? y : a;
}

int main(void) {
  EXPECT(fires(1, -1) == 0xff1);
  EXPECT(selects(1, 0x180, 2) == 0x18);
  EXPECT(selects(3, 0x180, 2) == 3);
  return 0;
}
/* { dg-final { insns-match fires {risbg [^;]*; br [^;]*} } } */
/* { dg-final { insn-count selects risbgn 0 } } */
