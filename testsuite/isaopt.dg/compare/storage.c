/* z tests a value in storage, and tests under mask for ones. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP long ones(uint8_t *p, long a, long b) {
  const long chosen = (*p & 0x30) == 0x30 ? a : b;
  *p = a;
  return chosen;
}

KEEP long part_of_word(uint32_t *p, long a, long b) {
  const long chosen = (*p & 0x3000) == 0x3000 ? a : b;
  *p = a;
  return chosen;
}

KEEP long two_bytes(uint32_t *p, long a, long b) {
  const long chosen = (*p & 0x180) == 0x180 ? a : b;
  *p = a;
  return chosen;
}

KEEP long some_ones(uint8_t *p, long a, long b) { return (*p & 0x70) == 0x30 ? a : b; }
KEEP long once_volatile(volatile uint32_t *p, long a, long b) { return *p & 0x3000 ? a : b; }

/* Other flags are alive between the load and its test. */
KEEP long flags_between(uint8_t *p, long a, long b, long c) {
  long byte = *p;
  *p = a < b ? b : c;
  __asm__("" : "+r"(a) : "m"(*p) : "cc");
  return byte & 0x30 ? a : b;
}

int main(void) {
  uint8_t byte = 0x31;
  uint32_t word = 0x3180;
  EXPECT(ones(&byte, 0x10, 2) == 0x10 && ones(&byte, 0x70, 2) == 2 && some_ones(&byte, 1, 2) == 2);
  EXPECT(once_volatile(&word, 1, 2) == 1 && two_bytes(&word, 0x3080, 2) == 0x3080);
  EXPECT(part_of_word(&word, 0x1000, 2) == 0x1000 && part_of_word(&word, 1, 2) == 2);
  EXPECT(flags_between(&byte, 1, 2, 3) == 1 && flags_between(&byte, 1, 2, 3) == 2);
  return 0;
}
/* { dg-final { insn-count ones tm 1 { target s390x-*-* } } } */
/* { dg-final { fired ones compare.storage { target s390x-*-* } } } */
/* { dg-final { fired two_bytes compare.ones-test { target s390x-*-* } } } */
/* { dg-final { not-fired two_bytes compare.storage } } */
/* { dg-final { not-fired some_ones compare.ones-test } } */
/* { dg-final { not-fired once_volatile compare.storage } } */
/* { dg-final { not-fired flags_between compare.storage } } */
