/* Unnamed arguments are extended by the caller, and saved by the callee's prologue. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "wasteful.h"

#include <stdarg.h>

KEEP uint64_t gathers(unsigned count, ...) {
  va_list arguments;
  va_start(arguments, count);
  uint64_t total = 0;
  while (count--) {
    total = wasteful(total, va_arg(arguments, int));
    total += va_arg(arguments, unsigned);
    total ^= va_arg(arguments, uint64_t);
    total += (int)va_arg(arguments, double);
  }
  va_end(arguments);
  return total;
}

SUBJECT(passes) {
  const uint64_t mixed = wasteful(a, b);
  return gathers(3, (int8_t)mixed, (unsigned)a, b, 1.5, (int)mixed, (unsigned)(mixed >> 9), c,
                 (double)(int16_t)c, (uint16_t)b, (unsigned)c, mixed, -7.0);
}

int main(void) {
  EXERCISE(passes);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited passes } } */
/* { dg-final { edited gathers } } */
