/* The program that the tests of changed descriptions share. */
#include "test.h"

KEEP uint64_t rightwards(uint64_t a, uint64_t b) {
  return (a & ~UINT64_C(0xff0)) | ((int32_t)b >> 2 & 0xff0);
}
KEEP uint64_t leftwards(uint64_t a, uint64_t b) {
  return (a & ~UINT64_C(0xff0)) | ((uint32_t)b << 2 & 0xff0);
}
KEEP uint64_t sum(uint64_t a, uint64_t b) { return (a & 0xf) + ((b & 0xff) << 4); }

int main(void) {
  EXPECT(rightwards(-1, 0x4000) == ~UINT64_C(0xff0));
  EXPECT(leftwards(0, -1) == 0xff0);
  EXPECT(sum(0x1a, 0x1bc) == 0xbca);
  return 0;
}
