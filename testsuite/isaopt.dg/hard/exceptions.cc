/* Values live into handlers and destructors, and unwinding through an edited prologue. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "wasteful.h"

struct guard {
  uint64_t &total;
  int32_t amount;
  ~guard() { total += amount; }
};

KEEP static uint32_t may_throw(uint64_t a, uint64_t b) {
  const uint64_t value = wasteful(a, b);
  if (value % 8 == 1)
    throw static_cast<int16_t>(value >> 3);
  return value;
}

KEEP static uint64_t passes_through(uint64_t a, uint64_t b, uint64_t &total) {
  const guard adds{total, static_cast<int32_t>(wasteful(b, a))};
  return may_throw(a, b) + wasteful(a, total) + b;
}

extern "C" SUBJECT(catches) {
  uint64_t total = c;
  uint32_t stage = static_cast<uint8_t>(a);
  try {
    stage = passes_through(a, b, total) * 3;
    stage ^= may_throw(stage, c);
  } catch (int16_t thrown) {
    return wasteful(stage, thrown) + total + stage;
  }
  return total - stage;
}

int main(void) {
  EXERCISE(catches);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited catches } } */
