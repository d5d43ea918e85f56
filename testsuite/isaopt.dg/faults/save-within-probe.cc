/* GCC schedules these saves between the two moves of the stack pointer, and misplaces their rules.
 */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -march=z196 -fstack-check" } */
#include "test.h"

static KEEP double halve_or_throw(double value) {
  if (value < 0)
    throw 1;
  return value / 2;
}

static KEEP double checked(long *out, long a, long b, double x, double y) {
  const double half = halve_or_throw(x);
  *out = a + b;
  return half * y + x;
}

/* Here the rules are right as they are. */
static KEEP __attribute__((optimize("O2", "no-omit-frame-pointer"))) double
framed(long *out, long a, long b, double x, double y) {
  const double half = halve_or_throw(x);
  *out = a + b;
  return half * y + x;
}

static KEEP double kept_over(decltype(checked) thrower, double value) {
  register double held __asm__("f8") = value;
  __asm__ volatile("" : "+f"(held));
  long out = 0;
  try {
    thrower(&out, 1, 2, -1, 3);
  } catch (int) {
  }
  __asm__ volatile("" : "+f"(held));
  return held;
}

int main() {
  EXPECT(kept_over(checked, 5) == 5);
  EXPECT(kept_over(framed, 7) == 7);
  return 0;
}
