/* A sum that sets a narrow pseudo through a wider subreg is a truncation, and was offered to the
 * peepholes as a sum. */
/* { dg-do run } */
/* { dg-additional-options "-march=z10" { target s390x-*-* } } */
#include "test.h"

struct fields {
  unsigned low : 1, trips : 7;
};

KEEP uint64_t walk(const struct fields *fields, uint64_t index, const uint32_t *table) {
  const uint64_t trips = fields->trips;
  uint32_t count = (trips & 7) + 1, entry = 0;
  do {
    entry = table[(entry + index) & 3] + count;
    index += 13;
  } while (--count);
  return index + entry;
}

int main(void) {
  EXPECT(walk(&(struct fields){0, 9}, 0, (const uint32_t[]){1, 2, 3, 4}) == 28);
  return 0;
}
