/* A result is extended as the call's own type says, whatever the callee is declared to return. */
/* { dg-do run } */
/* { dg-options "-O2 -w" } */
#include "test.h"

KEEP long wide(void) { return (long)0x1234567800000009; }
KEEP unsigned high(void) { return 0x80000000; }
KEEP long small(void) { return 0x1234; }
extern int wide_as_int() __attribute__((alias("wide")));
extern int high_as_int(void) __attribute__((alias("high")));
extern unsigned char small_as_byte(void) __attribute__((alias("small")));

KEEP long other_width(void) {
  long v = ((long (*)(void))wide_as_int)();
  return (int)v;
}

KEEP long other_sign(void) { return (int)((unsigned (*)(void))high_as_int)(); }

/* Cross-jumping makes one call of the two, and may keep either. */
#define CALLS(name, choice)                                                                        \
  KEEP long name(int is_cast) { return ((choice) + 1) & 0xfff; }
CALLS(cast_first, is_cast ? ((long (*)(void))small_as_byte)() : small_as_byte())
CALLS(cast_last, !is_cast ? small_as_byte() : ((long (*)(void))small_as_byte)())

int main(void) {
  EXPECT(other_width() == 9);
  EXPECT(other_sign() == INT32_MIN);
  EXPECT(cast_first(1) == 0x235);
  EXPECT(cast_last(1) == 0x235);
  return 0;
}
