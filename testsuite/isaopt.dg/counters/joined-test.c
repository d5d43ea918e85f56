/* The compare and its branch stand on either side of a join, where a widened count has no proof. */
/* { dg-do compile { target powerpc64*-*-* } } */
/* { dg-options "-O2 -mcpu=power8 -ffixed-ctr -fno-unroll-loops" } */
#include "test.h"

extern const uint16_t table[4];

KEEP_HOT uint64_t holds_back(const double *values, uint64_t a, uint64_t b, uint64_t c) {
  for (int32_t i = (int32_t)(c & 3); i--;)
    if (values[a & 3] == values[b & 3])
      a = (uint32_t)table[i] << (~table[i] & 31);
  return a;
}
/* { dg-final { not-fired holds_back loop.countdown } } */
