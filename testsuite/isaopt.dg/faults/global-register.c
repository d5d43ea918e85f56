/* A global register variable keeps its value even in a register that the ABI calls scratch. */
/* { dg-do run } */
/* { dg-options "-O2 -w" } */
#ifdef __clang__
static long global; /* Clang, which the linter is, cannot reserve the register. */
#elif defined __s390x__
register long global __asm__("r5");
#else
register long global __asm__("r12");
#endif

#include "reserved.h"

/* Nothing here reads the variable, or its upper half. */
KEEP void set(long value) { global = (int16_t)value; }

SUBJECT(caller) {
  set(a);
  const uint64_t result = crowded(a, b, c) ^ tested(a, b, c);
  EXPECT(global == (int16_t)a);
  return result;
}

int main(void) {
  EXERCISE(caller);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited crowded } } */
