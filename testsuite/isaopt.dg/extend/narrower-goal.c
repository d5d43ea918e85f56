/* { dg-do run } */
#include "test.h"

/* The byte comes from both words of `a`, so a word shift cannot supply it, although only a word
 * is compared. */
KEEP int straddles(uint64_t a, uint32_t b, const uint8_t *p, long n) {
  const uint8_t byte = b & (uint32_t)(a >> 28);
  int count = 0;
  do
    count += __builtin_expect(*p++ == byte, 0) ? byte | 256 : 0;
  while (--n);
  return count;
}

int main(void) {
  EXPECT(straddles(0xab0000000, ~0U, (const uint8_t[]){0x0b, 0xab, 0xa0}, 3) == 0x1ab);
  return 0;
}
