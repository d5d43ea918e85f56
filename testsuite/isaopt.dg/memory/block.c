/* Adjacent pieces are copied, cleared or combined at once, unless they overlap. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP void copied(uint8_t *p) {
  p[8] = p[0], p[9] = p[1], p[10] = p[2], p[11] = p[3], p[12] = p[4], p[13] = p[5], p[14] = p[6];
}

KEEP void cleared(uint8_t *p) { p[1] = p[2] = p[3] = p[4] = p[5] = p[6] = p[7] = 0; }
KEEP void combined(uint8_t *p) { p[0] ^= p[8], p[1] ^= p[9], p[2] ^= p[10]; }

/* Byte by byte, the first bytes would repeat. */
KEEP void overlapping(uint8_t *p) {
  uint32_t word;
  uint16_t half;
  __builtin_memcpy(&word, p, 4);
  __builtin_memcpy(&half, p + 4, 2);
  __builtin_memcpy(p + 2, &word, 4);
  __builtin_memcpy(p + 6, &half, 2);
}

KEEP void skipping(uint8_t *p) {
  __builtin_memcpy(p + 8, p, 2);
  p[10] = p[3];
}
KEEP void unrelated(uint8_t *p, const uint8_t *q) { p[0] = q[0], p[1] = q[1], p[2] = q[2]; }
KEEP void each_volatile(volatile uint8_t *p) { p[8] = p[0], p[9] = p[1], p[10] = p[2]; }

/* The clearing sets the condition code. */
KEEP long between_flags(uint8_t *p, long a, long b, long c) {
  const long first = a < b ? c : a;
  p[1] = p[2] = p[3] = p[4] = p[5] = p[6] = p[7] = 0;
  return a > b ? first * 5 : first;
}

static uint8_t *fresh(void) {
  static uint8_t bytes[16];
  return __builtin_memcpy(bytes, "abcdefghABCDEFGH", 16);
}

#define GIVES(call, text) (p = fresh(), call, !__builtin_memcmp(p, text, 16))

int main(void) {
  uint8_t *p = 0;
  EXPECT(GIVES(copied(p), "abcdefghabcdefgH"));
  EXPECT(GIVES(cleared(p), "a\0\0\0\0\0\0\0ABCDEFGH"));
  EXPECT(GIVES(combined(p), "   defghABCDEFGH"));
  EXPECT(GIVES(overlapping(p), "ababcdefABCDEFGH"));
  EXPECT(GIVES(unrelated(p + 1, p), "aaaaefghABCDEFGH"));
  EXPECT(GIVES(each_volatile(p), "abcdefghabcDEFGH"));
  EXPECT(between_flags(p, 1, 2, 3) == 3 && between_flags(p, 2, 1, 3) == 10);
  EXPECT(GIVES(skipping(p), "abcdefghabdDEFGH"));
  return 0;
}
/* { dg-final { insns-match copied {^mvc [^;]*; br} { target s390x-*-* } } } */
/* { dg-final { fired cleared memory.block { target s390x-*-* } } } */
/* { dg-final { fired combined memory.block { target s390x-*-* } } } */
/* { dg-final { not-fired overlapping memory.block } } */
/* { dg-final { not-fired unrelated memory.block } } */
/* { dg-final { not-fired each_volatile memory.* } } */
/* { dg-final { not-fired skipping memory.block } } */
