/* An edit that changes undemanded bits at the head of a long chain must be proved, and quickly. */
/* { dg-do run } */
#include "test.h"

#define STEP(i) x = (x * 3 + p[i]) ^ p[(i) + 1]
#define FOUR_STEPS(i) STEP(i), STEP((i) + 2), STEP((i) + 4), STEP((i) + 6)

KEEP void chain(uint8_t *out, const uint32_t *p, uint8_t a, uint32_t b, long n) {
  do {
    uint32_t x = (p[0] ^ b) ^ a;
    FOUR_STEPS(0), FOUR_STEPS(8), FOUR_STEPS(16);
    a = (uint8_t)x;
    *out++ = a;
  } while (--n);
}

int main(void) {
  static const uint32_t zeros[24];
  uint8_t out[2];
  chain(out, zeros, 0xf0, 0x1f1, 2);
  /* Twelve steps multiply by 531441, which is 241 in a byte. */
  EXPECT(out[0] == 241 && out[1] == 0);
  return 0;
}
