/* An insn's own flags stand in for a compare of its result or its operands. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

uint64_t difference;

KEEP uint64_t equal(uint64_t a, uint64_t b, uint64_t c) {
  const uint64_t gap = a - b;
  difference = gap;
  return a == b ? c : gap * c;
}

/* The sign of a wrapped difference is not the order of its operands. */
KEEP uint64_t ordered(int64_t a, int64_t b, uint64_t c) {
  const uint64_t gap = (uint64_t)a - (uint64_t)b;
  difference = gap;
  return a < b ? gap * c : gap;
}

/* GCC has no pattern for the record form of an insert. */
KEEP uint64_t inserted(uint64_t a, uint64_t b, uint64_t c) {
  const uint64_t merged = (a & ~UINT64_C(0xff)) | (b & 0xff);
  return merged ? merged * c : 7;
}

/* The compare reads the operand, in front of the decrement. */
KEEP int64_t before_decrement(int64_t *count, int64_t c) {
  const uint64_t old = (uint64_t)*count;
  *count = (int64_t)(old - 1);
  return old == 1 ? c * c : c;
}

int main(void) {
  int64_t count = 2;
  EXPECT(equal(5, 5, 3) == 3 && equal(UINT64_C(1) << 32, 0, 3) == UINT64_C(3) << 32);
  EXPECT(ordered(INT64_MIN, 1, 0) == 0 && ordered(1, INT64_MIN, 0) != 0);
  EXPECT(inserted(0xff, 0x100, 3) == 7 && inserted(0x100, 1, 2) == 0x202);
  EXPECT(before_decrement(&count, 3) == 3 && before_decrement(&count, 3) == 9 && count == 0);
  return 0;
}
/* { dg-final { fired equal compare.result { target powerpc64*-*-* } } } */
/* { dg-final { insn-count equal cmpd|cmpld 0 { target powerpc64*-*-* } } } */
/* { dg-final { not-fired ordered compare.* { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { insn-count inserted rldimi. 1 { target powerpc64*-*-* } } } */
/* { dg-final { insn-count before_decrement addic. 1 { target powerpc64*-*-* } } } */
