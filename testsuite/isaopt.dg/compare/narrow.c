/* z compares bytes in registers where memory would need an address of its own. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP long indexed(const uint8_t *a, const uint8_t *b, long at, long c) {
  return a[at] == b[at] ? c / 7 : c * c;
}

/* A volatile access stays as it is. */
KEEP long indexed_volatile(const volatile uint8_t *a, const volatile uint8_t *b, long at, long c) {
  return a[at] == b[at] ? c / 7 : c * c;
}

KEEP int constant(const uint8_t *p, long at, int c) { return p[at] > 200 ? c / 7 : c * c; }

/* The byte is in a register already. */
KEEP int loaded(const uint8_t *p, int c) { return *p == 200 ? c / 7 : *p * c; }

/* The store may change it. */
KEEP int stored(uint8_t *p, uint8_t *q, int c) {
  const int first = *p;
  *q = 200;
  return *p == 200 ? c / 7 : first * c;
}

int main(void) {
  uint8_t text[] = {200, 72, 0, 200, 255, 0, 0, 255};
  EXPECT(indexed(text, text + 3, 0, 14) == 2 && indexed(text, text + 3, 1, 3) == 9);
  EXPECT(indexed_volatile(text, text + 3, 4, 14) == 2);
  EXPECT(constant(text, 3, 3) == 9 && constant(text, 4, 14) == 2);
  EXPECT(loaded(text, 14) == 2 && loaded(text + 1, 2) == 144);
  EXPECT(stored(text + 1, text + 1, 14) == 2);
  return 0;
}
/* { dg-final { fired constant compare.narrow { target s390x-*-* } } } */
/* { dg-final { insn-count constant cli 0 { target s390x-*-* } } } */
/* { dg-final { shorter constant { target s390x-*-* } } } */
/* { dg-final { not-fired indexed_volatile compare.narrow { target s390x-*-* } } } */
/* { dg-final { insn-count loaded cli 0 { target s390x-*-* } } } */
