/* A shift is folded into readers in other blocks. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t across(uint64_t a, uint64_t b, uint64_t *out) {
  uint64_t shifted = a >> 8;
  if (b > 5) {
    *out = (shifted & 0xff) << 1;
    return b;
  }
  return (shifted & 0xf0) << 3;
}

/* The source changes on the way. */
KEEP uint64_t source_changes(uint64_t a, uint64_t b, uint64_t *out) {
  const uint64_t shifted = a >> 8;
  for (; b > 5; b--, a *= a)
    *out += a;
  return (shifted & 0xf0) << 3;
}

/* The mask and its test are one record form. */
KEEP long tagged(const uint8_t *p, long c) {
  const uint8_t tag = *p & 15;
  __asm__ volatile("" : : "r"(*p));
  return tag ? tag * c : c / 3;
}

int main(void) {
  uint64_t out = 0;
  EXPECT(across(0x12345, 9, &out) == 9 && out == 0x46 && across(0x12345, 1, &out) == 0x100);
  EXPECT(source_changes(0x12345, 7, &out) == 0x100);
  EXPECT(tagged((const uint8_t[]){0xf0}, 9) == 3 && tagged((const uint8_t[]){0xf2}, 9) == 18);
  return 0;
}
/* { dg-final { insn-count tagged rlwinm|clrlwi 0 { target powerpc64*-*-* } } } */
/* { dg-final { fired across rotate.bypass { target powerpc64*-*-* } } } */
/* { dg-final { shorter across { target powerpc64*-*-* } } } */
/* { dg-final { not-fired source_changes rotate.bypass } } */
