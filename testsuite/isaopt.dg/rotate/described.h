/* The program that the tests of changed descriptions share. */
#include "test.h"

KEEP uint64_t rightwards(uint64_t a, uint64_t b) {
  return (a & ~UINT64_C(0xff0)) | ((int32_t)b >> 2 & 0xff0);
}
KEEP uint64_t leftwards(uint64_t a, uint64_t b) {
  return (a & ~UINT64_C(0xff0)) | ((uint32_t)b << 2 & 0xff0);
}
KEEP uint64_t field_down(uint64_t x) { return (uint64_t)((int32_t)x >> 9 & 0xfff) << 4; }
KEEP uint64_t field_up(uint64_t x) { return (uint64_t)((int32_t)x >> 9 & 0xfff) << 11; }
KEEP uint64_t sum(uint64_t a, uint64_t b) { return (a & 0xf) + ((b & 0xff) << 4); }

int main(void) {
  EXPECT(rightwards(-1, 0x4000) == ~UINT64_C(0xff0));
  EXPECT(leftwards(0, -1) == 0xff0);
  EXPECT(sum(0x1a, 0x1bc) == 0xbca);
  EXPECT(field_down(0x600) == 0x30 && field_up(0x600) == 0x1800);
  return 0;
}
