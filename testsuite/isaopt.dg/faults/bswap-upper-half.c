/* GCC's split of a 64-bit byte swap sets a register in SImode and then reads it in DImode, so it
 * leans on what the hardware leaves in the upper half. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
#include "test.h"

KEEP uint64_t shifted(int64_t x) { return __builtin_bswap64(x >> 48); }
KEEP uint64_t masked(uint64_t x) { return __builtin_bswap64(x & 0xffff00ff00ffffff); }

int main(void) {
  EXPECT(shifted(0x8182838485868788) == 0x8281ffffffffffff);
  EXPECT(masked(0x8182838485868788) == 0x8887860084008281);
  return 0;
}
