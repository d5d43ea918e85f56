/* A test is put in words that need fewer insns to prepare it. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t masked(const uint8_t *p, uint64_t c) {
  const uint8_t low = (uint8_t)(p[0] + p[1]);
  return low ? c : c * c;
}

/* Here the order matters too, which no mask tells. */
KEEP uint64_t bounded(const uint8_t *p, uint64_t c) {
  const uint8_t low = (uint8_t)(p[0] + p[1]);
  return low > 4 ? c : c * c;
}

/* A power of two bounds the values that have no higher bit. */
KEEP uint64_t fits(uint64_t a, uint64_t c) { return a <= INT32_MAX ? c * c : c; }
KEEP uint64_t nearly_fits(uint64_t a, uint64_t c) { return a < INT32_MAX ? c * c : c; }
KEEP uint64_t fits_or_negative(int64_t a, uint64_t c) { return a <= UINT32_MAX ? c * c : c; }

KEEP uint64_t rotated(uint64_t a, uint64_t c) {
  return a == UINT64_C(0x3500000000000047) ? c * c : c;
}

/* A rotate keeps equality, but not order. */
KEEP uint64_t below(uint64_t a, uint64_t c) { return a < UINT64_C(0x3500000000000047) ? c * c : c; }

/* Both operands are bytes, so the difference has the sign of their order. */
KEEP int direct(const uint8_t *p, int c) {
  const int difference = (int)((unsigned)p[0] - p[1]);
  return difference < 0 ? c / 7 : c * c;
}

KEEP int wrapping(const uint32_t *p, int c) { return (int)(p[0] - p[1]) < 0 ? c / 7 : c * c; }

int main(void) {
  EXPECT(masked((const uint8_t[]){255, 1}, 3) == 9 && masked((const uint8_t[]){255, 2}, 3) == 3);
  EXPECT(bounded((const uint8_t[]){255, 5}, 3) == 9 && bounded((const uint8_t[]){255, 6}, 3) == 3);
  EXPECT(fits(INT32_MAX, 3) == 9 && fits(0x80000000, 3) == 3 && fits(UINT64_C(1) << 63, 3) == 3);
  EXPECT(nearly_fits(INT32_MAX - 1, 3) == 9 && nearly_fits(INT32_MAX, 3) == 3);
  EXPECT(fits_or_negative(-1, 3) == 9 && fits_or_negative(INT64_C(1) << 32, 3) == 3);
  EXPECT(rotated(UINT64_C(0x3500000000000047), 3) == 9 && rotated(0x4735, 3) == 3);
  EXPECT(below(0xff00, 3) == 9 && below(UINT64_C(0x3600000000000000), 3) == 3);
  EXPECT(direct((const uint8_t[]){0, 255}, 14) == 2 && direct((const uint8_t[]){9, 9}, 3) == 9);
  EXPECT(wrapping((const uint32_t[]){UINT32_C(0x80000000), 1}, 3) == 9);
  return 0;
}
/* { dg-final { fired masked compare.mask-test { target powerpc64*-*-* } } } */
/* { dg-final { not-fired bounded compare.mask-test { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { fired fits compare.mask-test { target powerpc64*-*-* } } } */
/* { dg-final { not-fired nearly_fits compare.mask-test { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { not-fired fits_or_negative compare.mask-test { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { fired rotated compare.wide-constant { target powerpc64*-*-* } } } */
/* { dg-final { not-fired below compare.wide-constant { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { fired direct compare.direct { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { not-fired wrapping compare.direct { target powerpc64*-*-* s390x-*-* } } } */
