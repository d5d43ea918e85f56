/* A register that the user names keeps its whole value, and is no scratch register. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "wasteful.h"

#ifdef __s390x__
#define GLOBAL_REGISTER "r9"
#define COPY_FROM_R4 "lgr %0,%%r4"
#else
#define GLOBAL_REGISTER "r20"
#define COPY_FROM_R4 "mr %0,4"
#endif

#ifdef __clang__
static long global; /* Clang, which the linter is, cannot reserve the register. */
#else
register long global __asm__(GLOBAL_REGISTER);
#endif

KEEP static long exchange(long value) {
  const long old = global;
  global = value;
  return old;
}

SUBJECT(reserved) {
  const long saved = global;
  global = (int32_t)wasteful(a, b);
  const long seen = exchange(c);
  const uint64_t result = wasteful(seen, b) + (uint16_t)global;
  global = saved;
  return result;
}

SUBJECT(named_operand) {
  const long value = (int16_t)wasteful(a, b);
  register long operand __asm__("r4") = value;
  long seen;
  __asm__(COPY_FROM_R4 : "=r"(seen) : "r"(operand));
  return wasteful(seen, c);
}

int main(void) {
  EXERCISE(reserved);
  EXERCISE(named_operand);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited reserved } } */
/* { dg-final { edited named_operand } } */
