/* A sum that sets a narrow pseudo through a wider subreg is a truncation, and was offered to the
 * peepholes as a sum. */
/* { dg-do run } */
/* { dg-additional-options "-march=z10" { target s390x-*-* } } */
#include "test.h"

uint32_t table[256];

struct fields {
  uint32_t low : 1, trips : 7, rest : 11;
};

KEEP uint64_t walk(const struct fields *fields, uint64_t index, int16_t start) {
  const uint64_t trips = fields->trips;
  if (start == 3)
    index = (uint16_t)index;
  *(volatile uint32_t *)table = index;
  uint32_t count = (trips & 7) + 1, entry = 0;
  int32_t offset = start;
  do {
    entry = table[((uint32_t)offset + (uint32_t)index) & 255];
    offset = table[entry >> 24] + count;
    index += 13;
  } while (__builtin_expect_with_probability(--count != 0, 1, 0.97));
  return index * 3 + entry;
}

int main(void) {
  table[15] = 7;
  EXPECT(walk(&(struct fields){0, 9, 0}, 0, 1) == 85);
  return 0;
}
