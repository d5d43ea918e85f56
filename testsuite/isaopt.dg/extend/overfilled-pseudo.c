/* On z, GCC extracts a field into a byte pseudo through a word-sized subreg. The bits above the
 * byte do not survive a copy or a spill, so the extension must stay. */
/* { dg-do run } */
/* { dg-additional-options "-march=zEC12" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t same(uint64_t x) { return x; }

KEEP uint64_t holds_back(uint64_t x, uint64_t y, int pick) {
  uint8_t byte = x >> 43;
  if (pick) {
    same(1);
    byte = y >> 43 & 1;
  }
  same(0);
  return same(byte);
}

int main(void) {
  EXPECT(holds_back(~0ULL, 0, 0) == 255 && holds_back(0, ~0ULL, 1) == 1);
  return 0;
}
/* { dg-final { not-fired holds_back extend.idle-extension { target s390x-*-* } } } */
