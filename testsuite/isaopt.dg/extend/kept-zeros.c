/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"
#include <stddef.h>

/* Only word instructions write the index's register in the loop. */
KEEP uint64_t fires(const uint8_t *table, const uint32_t *p, uint32_t bias, long n) {
  uint32_t sum = 0;
  do
    sum ^= table[*p++ + bias];
  while (--n);
  return sum;
}

/* The sum can be negative, so zeros above it are not its extension. */
KEEP uint64_t holds_back(const uint8_t *table, const uint32_t *p, uint32_t bias, long n) {
  uint32_t sum = 0;
  do
    sum ^= table[(int32_t)(*p++ + bias)];
  while (--n);
  return sum;
}

/* With few registers, GCC adds in one that cannot hold an address, and extends into another. */
#define DIFFERS_AT(k)                                                                              \
  if (text[a + k] != text[b + k])                                                                  \
  return text[a + k] > text[b + k]
KEEP int in_result(uint32_t a, uint32_t b, const uint8_t *text, const int *tie) {
  DIFFERS_AT(0);
  DIFFERS_AT(1);
  DIFFERS_AT(2);
  DIFFERS_AT(3);
  return tie[a ^ b];
}

int main(void) {
  static const uint8_t table[] = {1, 2, 4, 8};
  static const uint32_t indices[] = {1, 2, 4};
  EXPECT(fires(table, indices, -1U, 3) == 11);
  EXPECT(holds_back(table + 2, indices, -3U, 3) == 11);
  EXPECT(in_result(1, 0, (const uint8_t *)"aaab", NULL) == 1);
  return 0;
}
/* { dg-final { fired fires extend.kept-zeros { target s390x-*-* } } } */
/* { dg-final { insn-count fires llgfr 0 { target s390x-*-* } } } */
/* { dg-final { insn-count in_result llgfr 1 { target s390x-*-* } } } */
/* { dg-final { not-fired fires extend.kept-zeros { target powerpc*-*-* } } } */
/* { dg-final { not-fired holds_back extend.kept-zeros } } */
