/* Without a prototype, and among variable arguments, a narrow value arrives as an int, whose upper
 * bits the callee must cut off itself. */
/* { dg-do run } */
/* { dg-options "-O2 -std=gnu11 -w" } */
#include "test.h"

#include <stdarg.h>

#pragma GCC diagnostic ignored "-Wdeprecated-non-prototype"

long old_style();

KEEP long variadic(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  const long first = va_arg(arguments, int);
  const long second = (uint8_t)va_arg(arguments, unsigned);
  va_end(arguments);
  return first + second;
}

int main(void) {
  EXPECT(old_style(0x1280, 0x18000) == 0x80 - 0x8000);
  EXPECT(variadic(2, 0x80000000U, -1) == INT32_MIN + 0xff);
  return 0;
}

// clang-format off
KEEP long old_style(byte, half) unsigned char byte; short half; { return (long)byte + half; }
// clang-format on
