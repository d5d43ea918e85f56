/* Callers, nested functions and variable arguments around functions that use idle registers. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fira-region=one -fno-caller-saves -fPIC" } */
#include "subjects.h"

#include <setjmp.h>
#include <stdarg.h>

#define RARELY(action)                                                                             \
  if (__builtin_expect(bytes[i & 7] > 128, 0))                                                     \
  action

static jmp_buf back;
KEEP static void jump_back(void) { longjmp(back, 1); }

KEEP unsigned long is_left(unsigned long scale, unsigned long limit) {
  return SUM_BYTES(scale, limit, RARELY((SPILL_ALL(), i > 4 ? jump_back() : (void)0)));
}

KEEP int catches(unsigned long limit) {
  if (setjmp(back))
    return 1;
  is_left(5, limit);
  return 0;
}

/* It has values in every preserved register while the jump is made. */
KEEP unsigned long outlives(unsigned long scale, unsigned long limit) {
  return SUM_BYTES(scale, limit, RARELY((SPILL_ALL(), sum += catches(i + 3))));
}

KEEP unsigned long variadic(unsigned long scale, unsigned long limit, ...) {
  va_list rest;
  va_start(rest, limit);
  const unsigned long total =
      SUM_BYTES(scale, limit, RARELY((SPILL_ALL(), sum += va_arg(rest, long))));
  va_end(rest);
  return total;
}

#ifndef __clang__
KEEP unsigned long has_nested(unsigned long scale, unsigned long limit) {
  unsigned long shared = scale;
  __attribute__((noinline)) void nested(unsigned long count) {
    shared += SUM_BYTES(shared, count, RARELY(SPILL_ALL()));
  }
  return SUM_BYTES(scale, limit, RARELY((SPILL_ALL(), nested(i)))) + shared;
}
#endif

int main(void) {
  __builtin_printf("%lx %lx\n", outlives(9, 14), variadic(3, 30, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L));
#ifndef __clang__
  __builtin_printf("%lx\n", has_nested(11, 14));
#endif
  __builtin_printf("%lx\n", ends_in_call(1, 20, 3));
  return 0;
}
/* { dg-final { prints-as-stock } } */
/* { dg-final { fired is_left registers.held } } */
/* { dg-final { fired outlives registers.held } } */
/* { dg-final { fired variadic registers.held } } */
/* { dg-final { fired has_nested registers.held } } */
