/* On z, a definition can keep the zeros that an earlier one left above it, even round a loop in
 * which the register is dead. That earlier one must then not move to the extension's register. */
/* { dg-do run } */
/* { dg-options "-Os" } */
/* { dg-additional-options "-march=z13" { target s390x-*-* } } */
#include "test.h"

KEEP uint32_t holds_back(volatile int32_t *out, uint32_t a, uint32_t b, uint32_t c) {
  for (uint8_t count = b; count; count >>= 2) {
    int16_t part = (uint8_t)c;
    if (a < c) {
      out[0] = out[1];
      part = (int16_t)c;
    }
    a = (b + 0x8b41769cU) ^ (uint32_t)part;
  }
  return a;
}

int main(void) {
  int32_t words[2] = {0, 1};
  EXPECT(holds_back(words, 0, 1, 0x8001) == 0x74bef69cU);
  EXPECT(holds_back(words, 0, 16, 0x8001) == 0x8b4176adU);
  return 0;
}
