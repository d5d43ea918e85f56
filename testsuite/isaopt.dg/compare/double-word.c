/* Two words are added and combined in general registers, where they come from there. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

typedef unsigned __int128 wide;

KEEP uint64_t product(uint64_t a, uint64_t b, uint64_t c) { return ((wide)a * b + c) >> 64; }

KEEP uint64_t added(uint64_t high, uint64_t low, uint64_t c) {
  const wide sum = ((wide)high << 64 | low) + c;
  return (uint64_t)(sum >> 64) ^ (uint64_t)sum;
}

KEEP uint64_t subtracted(uint64_t high, uint64_t low, uint64_t c) {
  return (((wide)high << 64 | low) - c) >> 64;
}

KEEP uint64_t chained(uint64_t a, uint64_t b, uint64_t c) {
  return (c + b + (a + b < a)) ^ (a + b);
}

KEEP void accumulated(wide *sums, const uint64_t *words, uint64_t factor, long count) {
  for (long i = 0; i < count; i++)
    sums[i] += (wide)factor * words[i];
}

KEEP uint64_t carried(uint64_t *sums, const uint64_t *words, uint64_t factor, long count) {
  uint64_t carry = 0;
  for (long i = 0; i < count; i++) {
    const wide sum = (wide)factor * words[i] + sums[i] + carry;
    sums[i] = (uint64_t)sum;
    carry = sum >> 64;
  }
  return carry;
}

/* A volatile access keeps its width. */
KEEP void to_device(volatile wide *p, uint64_t a, uint64_t b) { *p += (wide)a * b; }

/* Here the vector unit is quicker. */
KEEP void in_memory(wide *p) { p[0] = p[1] + p[2]; }

int main(void) {
  wide values[] = {0, UINT64_MAX, 1};
  EXPECT(product(UINT64_MAX, UINT64_MAX, UINT64_MAX) == UINT64_MAX && product(2, 3, 4) == 0);
  EXPECT(added(4, UINT64_MAX, 2) == 4 && added(4, 1, 2) == 7);
  EXPECT(subtracted(4, 1, 2) == 3 && subtracted(4, 2, 2) == 4);
  EXPECT(chained(UINT64_MAX, 1, 5) == 7 && chained(0, 1, 5) == 7);
  in_memory(values);
  EXPECT(values[0] == (wide)1 << 64);
  uint64_t words[] = {UINT64_MAX, 3}, sums[] = {UINT64_MAX, 1};
  accumulated(values, words, UINT64_MAX, 2);
  EXPECT(values[0] == ((wide)UINT64_MAX << 64) + 1 && values[1] == (wide)UINT64_MAX * 4);
  EXPECT(carried(sums, words, UINT64_MAX, 2) == 3 && sums[0] == 0 && sums[1] == UINT64_MAX - 2);
  to_device(&values[2], UINT64_MAX, 2);
  EXPECT(values[2] == (wide)UINT64_MAX * 2 + 1);
  return 0;
}
/* { dg-final { fired product compare.double-word { target s390x-*-* } } } */
/* { dg-final { insn-count added vaq|vo|stg 0 { target s390x-*-* } } } */
/* { dg-final { insn-count subtracted slbgr 1 { target s390x-*-* } } } */
/* { dg-final { insn-count accumulated alcg 1 { target s390x-*-* } } } */
/* { dg-final { insn-count carried vaq|vl|vst|vlvgp 0 { target s390x-*-* } } } */
/* { dg-final { insn-count to_device alg|alcg 0 { target s390x-*-* } } } */
/* { dg-final { not-fired in_memory compare.double-word } } */
/* { dg-final { fired added compare.carry-in { target powerpc64*-*-* } } } */
/* { dg-final { insn-count chained adde 1 { target powerpc64*-*-* } } } */
/* { dg-final { not-fired in_memory compare.carry-in } } */
