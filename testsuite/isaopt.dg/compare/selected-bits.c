/* The flags of `rosbg` judge only the bits that it selects. An extension need not serve a compare. */
/* { dg-do run } */
/* { dg-additional-options "-fno-tree-vectorize -fplugin-arg-isaopt-passes=extend,rotate,compare" } */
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

KEEP void clamped(uint32_t a, uint32_t b, uint16_t *out, long n) {
  for (long i = 0; i < n; i++) {
    uint64_t distance = a++ - b;
    if (distance > 65535)
      distance = 65535;
    out[i] = distance;
  }
}

KEEP void kept_wide(uint32_t a, uint32_t b, uint64_t *out, long n) {
  for (long i = 0; i < n; i++) {
    uint64_t distance = a++ - b;
    if (distance > 65535)
      distance = 65535;
    out[i] = distance;
  }
}

int main(void) {
  uint16_t halves[2];
  uint64_t wide[2];
  EXPECT(selected(1, 0x10000, 2) == 0x202 && selected(1, 5, 2) == 5 && whole(1, 5, 2) == 2);
  clamped(1, 2, halves, 2);
  kept_wide(1, 2, wide, 2);
  EXPECT(halves[0] == 65535 && halves[1] == 0 && wide[0] == 65535 && wide[1] == 0);
  return 0;
}
/* { dg-final { fired selected compare.selected-bits { target s390x-*-* } } } */
/* { dg-final { not-fired whole compare.selected-bits } } */
/* { dg-final { fired clamped compare.unextended { target powerpc64*-*-* } } } */
/* { dg-final { not-fired kept_wide compare.unextended } } */
