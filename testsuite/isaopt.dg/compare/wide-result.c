/* POWER's record forms judge 64 bits, so a word must be computed in extended form. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint32_t bytes(const uint8_t *p, uint32_t c) {
  const int difference = p[0] - p[1];
  return difference < 0 ? c * (uint32_t)difference : c / ((uint32_t)difference | 1);
}

/* This sum may carry into bit 32. */
KEEP uint32_t words(const uint32_t *p, uint32_t c) {
  const uint32_t sum = p[0] + p[1];
  return sum ? c * sum : c;
}

KEEP uint32_t budget(uint32_t *left, uint32_t c) { return (*left)-- ? c : c * c; }

int main(void) {
  uint32_t left = 1;
  EXPECT(bytes((const uint8_t[]){0, 255}, 1) == (uint32_t)-255);
  EXPECT(bytes((const uint8_t[]){255, 0}, 510) == 2);
  EXPECT(words((const uint32_t[]){UINT32_MAX, 1}, 5) == 5);
  EXPECT(budget(&left, 3) == 3 && budget(&left, 3) == 9 && budget(&left, 3) == 3);
  EXPECT(left == UINT32_MAX - 1);
  return 0;
}
/* { dg-final { fired bytes compare.wide-result { target powerpc64*-*-* } } } */
/* { dg-final { insn-count bytes cmpwi 0 { target powerpc64*-*-* } } } */
/* { dg-final { insn-count words cmpwi 1 { target powerpc64*-*-* } } } */
/* { dg-final { insn-count budget cmpwi 0 { target powerpc64*-*-* } } } */
