/* Moves between vector and general registers, and vector compares that set the flags. */
/* { dg-do run } */
/* { dg-options "-O3" } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
/* { dg-additional-options "-mcpu=power9" { target powerpc64*-*-* } } */
/* { dg-additional-options "-maltivec" { target powerpc-*-* } } */
#include "wasteful.h"

typedef int32_t words __attribute__((vector_size(16)));
typedef uint8_t bytes __attribute__((vector_size(16)));

static int16_t halves[64];

SUBJECT(lanes) {
  words vector = {(int32_t)wasteful(a, b), (int32_t)a, (int16_t)b, (uint8_t)c};
  vector = (vector >> 3) ^ (vector > (int32_t)c);
  const bytes shuffled = (bytes)vector + (uint8_t)b;
  int32_t sum = 0;
  for (unsigned i = 0; i < 64; i++) {
    halves[i] = halves[i] * 3 + (uint16_t)a + i;
    sum += halves[i];
  }
  return wasteful(vector[c & 3], shuffled[5]) + vector[0] + (uint32_t)vector[2] + sum;
}

int main(void) {
  EXERCISE(lanes);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited lanes } } */
