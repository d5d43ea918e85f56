/* Values that a loop computes too often. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fPIC -fno-tree-loop-im -fno-move-loop-invariants -fno-tree-pre -fno-gcse -fno-tree-sink -fplugin-arg-isaopt-passes=loop" } */
#include "test.h"

#define SCAN(name, change)                                                                         \
  KEEP uint64_t name(const uint8_t *p, uint64_t n, uint64_t mask) {                                \
    uint64_t sum = 0;                                                                              \
    for (uint64_t i = 0; i < n; i++) {                                                             \
      sum = sum * 2 + (p[i] ^ -mask);                                                              \
      change;                                                                                      \
    }                                                                                              \
    return sum;                                                                                    \
  }
SCAN(invariant, )
SCAN(changes_rarely, if (__builtin_expect(p[i] == 7, 0)) __asm__ volatile(""
                                                                          : "=r"(mask)
                                                                          : "0"(sum)))
SCAN(changes_always, mask = sum)

/* The divisor may be 0 when the loop does not run, or does not divide. */
KEEP uint64_t may_trap(const uint8_t *p, uint64_t n, uint64_t a, uint64_t b) {
  uint64_t sum = 0;
  for (uint64_t i = 0; i < n; i++)
    if (__builtin_expect(p[i] != 0, 1))
      sum += a / b;
  return sum;
}

#define SEARCH(name, result)                                                                       \
  KEEP uint64_t name(const uint8_t *p, uint64_t key) {                                             \
    uint64_t scaled;                                                                               \
    do {                                                                                           \
      scaled = key << 5;                                                                           \
      result;                                                                                      \
    } while (*++p && (key += *p, 1));                                                              \
    return scaled * key;                                                                           \
  }
SEARCH(rarely_read, )
SEARCH(input_lost, __asm__ volatile("" : "=r"(key) : "0"((uint64_t)*p)))

int main(void) {
  static const uint8_t bytes[] = {1, 7, 2, 0}, zeros[] = {0, 0};
  EXPECT(invariant(bytes, 0, -8) == 0 && invariant(bytes, 3, -8) == 76);
  EXPECT(changes_rarely(bytes, 3, -8) == 66 + (2 ^ -33));
  EXPECT(changes_always(bytes, 2, -8) == 18 + (7 ^ -9));
  EXPECT(may_trap(zeros, 2, 1, 0) == 0);
  EXPECT(rarely_read(bytes, 1) == 3200);
  EXPECT(input_lost(bytes, 1) == 576);
  return 0;
}
/* { dg-final { fired invariant loop.hoisted } } */
/* { dg-final { fired changes_rarely loop.hoisted { target powerpc*-*-* } } } */
/* { dg-final { not-fired changes_always loop.hoisted } } */
/* { dg-final { not-fired may_trap loop.hoisted } } */
/* { dg-final { fired rarely_read loop.sunk } } */
/* { dg-final { not-fired input_lost loop.sunk } } */
