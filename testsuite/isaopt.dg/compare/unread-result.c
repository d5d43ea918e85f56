/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=compare" } */
#include "test.h"

/* The first trip's test is decided, and what prepared it has no reader. */
KEEP int32_t fires(uint64_t step, uint16_t sum, uint32_t go) {
  for (uint32_t i = sum & 7; i < 9 && go; i += 2)
    sum += (int32_t)step;
  return sum;
}
/* Here the test can go either way. */
KEEP int32_t holds_back(uint64_t step, uint16_t sum, uint32_t go) {
  for (uint32_t i = sum & 15; i < 9 && go; i += 2)
    sum += (int32_t)step;
  return sum;
}

int main(void) {
  EXPECT(fires(10, 15, 1) == 25 && fires(10, 15, 0) == 15);
  EXPECT(holds_back(10, 15, 1) == 15 && holds_back(10, 5, 1) == 25);
  return 0;
}
/* { dg-final { fired fires compare.unread-result { target powerpc64le-*-* } } } */
/* { dg-final { not-fired holds_back compare.unread-result } } */
