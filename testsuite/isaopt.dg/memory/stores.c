/* Adjacent stores of the bytes of one value are joined. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP void three(uint8_t *p, uint64_t x) { p[0] = x >> 16, p[1] = x >> 8, p[2] = x; }
KEEP void reversed(uint8_t *p, uint64_t x) { p[0] = x, p[1] = x >> 8, p[2] = x >> 16; }
KEEP void gap(uint8_t *p, uint64_t x) { p[0] = x >> 16, p[1] = x; }
KEEP void each_volatile(volatile uint8_t *p, uint64_t x) { p[0] = x >> 8, p[1] = x; }

KEEP void each_atomic(uint8_t *p, uint64_t x) {
  __atomic_store_n(p, x >> 8, __ATOMIC_RELAXED);
  __atomic_store_n(p + 1, x, __ATOMIC_RELAXED);
}

KEEP unsigned loaded_between(uint8_t *p, const uint8_t *q, uint64_t x) {
  p[0] = x >> 8;
  const unsigned seen = *q;
  p[1] = x;
  return seen;
}

static int holds(const uint8_t *p, const char *text) { return !__builtin_memcmp(p, text, 4); }

int main(void) {
  uint8_t out[4] = {0, 0, 0, 9};
  three(out, 0x4030201);
  EXPECT(holds(out, "\3\2\1\11"));
  reversed(out, 0x4030201);
  EXPECT(holds(out, "\1\2\3\11"));
  gap(out, 0x70605);
  EXPECT(holds(out, "\7\5\3\11"));
  each_volatile(out, 0x102);
  each_atomic(out + 2, 0x304);
  EXPECT(holds(out, "\1\2\3\4") && loaded_between(out, out, 0x506) == 5);
  return 0;
}
/* { dg-final { fired three memory.joined-stores { target s390x-*-* } } } */
/* { dg-final { insn-count three stcm 1 { target s390x-*-* } } } */
/* { dg-final { fired reversed memory.stored-bytes { target s390x-*-* } } } */
/* { dg-final { insn-count reversed strvh 1 { target s390x-*-* } } } */
/* { dg-final { not-fired gap memory.*store* } } */
/* { dg-final { not-fired each_volatile memory.* } } */
/* { dg-final { not-fired each_atomic memory.* } } */
/* { dg-final { not-fired loaded_between memory.joined-stores } } */
