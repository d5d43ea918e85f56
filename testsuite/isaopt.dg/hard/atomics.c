/* Reservation loops, compare-and-swap and the masks that GCC builds for narrow atomics. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "wasteful.h"

SUBJECT(updates) {
  struct {
    uint8_t bytes[2];
    int16_t half;
    uint32_t word;
  } shared = {{(uint8_t)a, (uint8_t)b}, (int16_t)c, (uint32_t)b};
  uint64_t sum = __atomic_fetch_add(&shared.bytes[c & 1], wasteful(a, b), __ATOMIC_SEQ_CST);
  sum += __atomic_xor_fetch(&shared.half, sum, __ATOMIC_ACQ_REL);
  uint32_t expected = a;
  if (__atomic_compare_exchange_n(&shared.word, &expected, wasteful(sum, c), 0, __ATOMIC_SEQ_CST,
                                  __ATOMIC_RELAXED))
    sum = ~sum;
  if (__atomic_sub_fetch(&shared.word, 1, __ATOMIC_RELEASE) == 0)
    sum *= 3;
  return sum + expected + __atomic_load_n(&shared.word, __ATOMIC_ACQUIRE) + shared.bytes[1];
}

int main(void) {
  EXERCISE(updates);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited updates } } */
