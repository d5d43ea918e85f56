/* Within the low word, one of the two masks of the merge is empty. */
/* { dg-do run } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP int32_t merged(uint64_t a, uint64_t b, uint64_t c) {
  if (a & 1)
    c = ((b | (c << 31 & 0xffffffffffe00001)) & 0x7ffffffff) ^ (a & 0xfffffff800000000);
  else if (a & 2)
    c = (uint64_t)((int64_t)b >> 3) & 0x7fc0000000000;
  return (int32_t)c % 10;
}

int main(void) {
  EXPECT(merged(~0ULL, 0x7fffffff, 1) == -1);
  EXPECT(merged(2, ~0ULL, 1) == 0 && merged(0, 0, 0x100000017) == 3);
  return 0;
}
