/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate" } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t fires(uint64_t a, uint64_t b, uint64_t c) {
  return a ^ (b >> 13 & 0x7f8) ^ (c << 9 & 0x3fe00);
}
/* A sum of fields that overlap is not their exclusive or. */
KEEP uint64_t holds_back(uint64_t a, uint64_t b, uint64_t c) {
  return a + (b >> 13 & 0x7f8) + (c << 9 & 0x3fe00);
}
KEEP uint64_t and_field(uint64_t a, uint64_t b) {
  return a & (b << 24 | b >> 40 | ~UINT64_C(0xff000000));
}

/* Three steps: a rotate, an AND, and an insert of the bits that it may change. */
KEEP uint64_t and_halfword(uint64_t a, uint64_t b) {
  return a & (b << 24 | b >> 40 | ~UINT64_C(0xffff0000));
}

int main(void) {
  EXPECT(fires(8, -1, -1) == 0x3f9f0);
  EXPECT(holds_back(8, -1, -1) == 0x40600);
  EXPECT(and_field(-1, 0x1234) == UINT64_C(0xffffffff34ffffff));
  EXPECT(and_halfword(-1, 0x1234) == UINT64_C(0xffffffff3400ffff));
  return 0;
}
/* { dg-final { fired fires rotate.logic { target s390x-*-* } } } */
/* { dg-final { insn-count fires rxsbg 2 { target s390x-*-* } } } */
/* { dg-final { not-fired holds_back rotate.* { target powerpc64*-*-* s390x-*-* } } } */
/* { dg-final { shorter and_halfword { target powerpc64*-*-* } } } */
