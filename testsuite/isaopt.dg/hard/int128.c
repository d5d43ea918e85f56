/* Register pairs, and the carries between their halves. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2" } */
#include "wasteful.h"

typedef unsigned __int128 wide;

SUBJECT(pairs) {
  const wide product = (wide)wasteful(a, b) * c;
  const wide sum = product + ((wide)(int32_t)a << 64 | (uint32_t)b);
  const wide moved = sum >> (c & 127) ^ sum << 37;
  const __int128 quotient = (__int128)moved / ((uint16_t)b + 1);
  return wasteful(moved >> 64, quotient) + (sum < product) + ((__int128)sum < (int32_t)c);
}

int main(void) {
  EXERCISE(pairs);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited pairs } } */
