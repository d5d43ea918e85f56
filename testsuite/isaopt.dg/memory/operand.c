/* A load is folded into its one reader. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t inserted(uint64_t x, const uint8_t *p, long i) { return (x & ~0xffULL) | p[i]; }
KEEP uint64_t mixed(uint64_t x, const uint8_t *p, long i) { return (x & ~0x7fULL) | p[i]; }

KEEP uint64_t stored_between(uint64_t x, const uint8_t *p, uint8_t *q) {
  const uint64_t byte = *p;
  *q = 0;
  __asm__("" : "+r"(x) : "m"(*q));
  return (x & ~0xffULL) | byte;
}

KEEP long added(long x, const uint32_t *p) {
  uint64_t loaded = *p;
  if (x > 9)
    loaded = 7;
  return x * x + loaded;
}

KEEP long overwritten(long x, long *p, long i) {
  const long first = p[0];
  p[i] = x;
  return x * x + first;
}

int main(void) {
  uint8_t bytes[] = {1, 0x42};
  const uint32_t word = 3;
  long words[] = {3, 0};
  EXPECT(inserted(UINT64_MAX, bytes, 1) == ~0xbdULL && mixed(0x1ff, bytes, 1) == 0x1c2);
  EXPECT(stored_between(0x100, bytes, bytes) == 0x101);
  EXPECT(added(5, &word) == 28 && overwritten(5, words, 0) == 28);
  return 0;
}
/* { dg-final { fired inserted memory.insert { target s390x-*-* } } } */
/* { dg-final { insn-count inserted ic 1 { target s390x-*-* } } } */
/* { dg-final { not-fired mixed memory.insert } } */
/* { dg-final { not-fired stored_between memory.* } } */
/* { dg-final { fired added memory.operand { target s390x-*-* } } } */
/* { dg-final { not-fired overwritten memory.operand } } */
