/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
#include "test.h"

/* GCC folds the shift into its readers, and leaves the shift itself behind. */
KEEP int32_t fires(uint16_t *halves, uint64_t *words, int32_t a, int32_t b) {
  for (uint32_t rest = a; rest; rest >>= 8) {
    const int32_t scaled = (uint16_t)b << 3;
    const int64_t sum = (int64_t)((uint64_t)scaled + (uint64_t)a);
    if (sum == (int64_t)a)
      halves[b & 7] |= sum;
    else
      words[((uint32_t)(scaled | sum) + 2) & 7] ^= rest;
    a = (int16_t)rest;
  }
  return a;
}
/* Here a store reads it. */
KEEP int32_t holds_back(uint32_t *out, uint64_t *words, int32_t a, int32_t b) {
  for (uint32_t rest = a; rest; rest >>= 8) {
    const int32_t scaled = (uint16_t)b << 3;
    const int64_t sum = (int64_t)((uint64_t)scaled + (uint64_t)a);
    *out = scaled;
    if (sum != (int64_t)a)
      words[((uint32_t)(scaled | sum) + 2) & 7] ^= rest;
    a = (int16_t)rest;
  }
  return a;
}

int main(void) {
  uint16_t halves[8] = {0};
  uint64_t words[8] = {0};
  uint32_t out = 0;
  EXPECT(fires(halves, words, 5, 0) == 5 && halves[0] == 5);
  EXPECT(fires(halves, words, 5, 1) == 5 && words[7] == 5);
  EXPECT(holds_back(&out, words, 5, 1) == 5 && out == 8 && words[7] == 0);
  return 0;
}
/* { dg-final { fired fires extend.unread-result { target powerpc64le-*-* } } } */
/* { dg-final { not-fired holds_back extend.unread-result } } */
