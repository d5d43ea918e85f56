/* Control comes back to the middle of a function, with the registers of the first time. The
 * bit passes leave such a function alone, but edit the one that jumps. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "wasteful.h"

#include <setjmp.h>

static jmp_buf place;
static void *builtin_place[5];

KEEP void jump_if(uint64_t a, uint64_t b) {
  const uint64_t value = wasteful(a, b);
  if (value & 1)
    longjmp(place, (int)value | 1);
}

KEEP void builtin_jump_if(uint64_t a, uint64_t b) {
  if (wasteful(a, b) & 1)
    __builtin_longjmp(builtin_place, 1);
}

SUBJECT(returns_twice) {
  const uint32_t kept = wasteful(a, b);
  volatile uint8_t changed = 1;
  if (setjmp(place))
    return wasteful(kept, c) + changed;
  changed = c;
  jump_if(b, c);
  return (int32_t)kept;
}

SUBJECT(builtin_receiver) {
  const int16_t kept = wasteful(a, b);
  if (__builtin_setjmp(builtin_place))
    return wasteful(kept, c);
  builtin_jump_if(b, c);
  return (uint16_t)kept;
}

int main(void) {
  EXERCISE(returns_twice);
  EXERCISE(builtin_receiver);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited jump_if } } */
/* { dg-final { edited builtin_jump_if } } */
/* { dg-final { not-fired returns_twice extend.* } } */
/* { dg-final { not-fired builtin_receiver extend.* } } */
