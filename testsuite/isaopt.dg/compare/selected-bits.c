/* The flags of `rosbg` judge only the bits that it selects. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t selected(uint64_t a, uint64_t b, uint64_t c) {
  const uint64_t joined = a | (b >> 8 & 0xff00);
  return joined & 0xff00 ? joined * c : b;
}

KEEP uint64_t whole(uint64_t a, uint64_t b, uint64_t c) {
  const uint64_t joined = a | (b >> 8 & 0xff00);
  return joined ? joined * c : b;
}

int main(void) {
  EXPECT(selected(1, 0x10000, 2) == 0x202 && selected(1, 5, 2) == 5 && whole(1, 5, 2) == 2);
  return 0;
}
/* { dg-final { fired selected compare.selected-bits { target s390x-*-* } } } */
/* { dg-final { not-fired whole compare.selected-bits } } */
