/* Code that the passes edit on every target, to stand on both sides of a hard construct. */
#ifndef ISAOPT_DG_HARD_WASTEFUL_H
#define ISAOPT_DG_HARD_WASTEFUL_H

#include "exercise.h"

static inline __attribute__((always_inline)) uint64_t wasteful(uint64_t a, uint64_t b) {
  const uint32_t x = a, y = b, distance = x - y;
  const uint32_t packed = (x & 0xf8) << 8 | (y & 0xfc) << 3 | (distance & 0xf8) >> 3;
  const uint64_t inserted = (a & ~0xff000000000) | (b << 20 & 0xff000000000);
  const uint64_t zeros = __builtin_clz(x | 1);
  return (x == y ? inserted : inserted * distance) + (zeros ^ b) + packed;
}

#endif
