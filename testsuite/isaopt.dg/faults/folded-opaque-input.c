/* An extension that is folded away must leave the same input to an opaque insn. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-additional-options "-march=arch14" { target s390x-*-* } } */
#include "test.h"

KEEP void put_bytes(uint8_t *p, uint32_t value) { __builtin_memset(p, (uint8_t)value, 4); }
KEEP uint32_t get_bytes(const uint8_t *p) { return *p; }

KEEP uint64_t f(void *m, uint64_t a, uint64_t b, uint64_t c) {
  if (a != c)
    return a;
  uint8_t bytes[70000];
  if (a <= c) {
    put_bytes(bytes, c);
    bytes[b & 3] = c;
    uint32_t index = (b & 0xff000000000000ff) + ((uint64_t)((int64_t)a >> 48) & 0xffffffffffff00);
    c ^= bytes[index & 3];
  }
  put_bytes(bytes, c);
  bytes[b & 3] = a;
  get_bytes(bytes);
  return c;
}

int main(void) {
  EXPECT(f(0, 0x1234, 1, 0x1234) == 0x1200);
  EXPECT(f(0, 7, 1, 0x1234) == 7);
  return 0;
}
