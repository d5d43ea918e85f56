/* The linker rewrites the split-stack check of a function that calls ordinary code, and must find
 * it as GCC wrote it. The loop's extension would move into that check. */
/* { dg-do run { target s390x-*-* powerpc64*-*-* } } */
/* { dg-options "-O2 -fsplit-stack -fuse-ld=gold" } */
/* { dg-additional-options "-march=z196" { target s390x-*-* } } */
/* { dg-require-stock-link "split stacks" } */
#include "test.h"

KEEP void f(const unsigned char *p, unsigned long from, unsigned step) {
  unsigned i = from;
  do
    i += step;
  while (p[i]);
  if (i == 77) {
    char text[1000];
    __builtin_sprintf(text, "%u", i);
    __builtin_printf("%s\n", text);
  }
}

KEEP uint64_t triple(uint64_t x) { return x * 3; }

/* Otherwise the sum sinks, after allocation, to the side that uses it. */
KEEP uint64_t sunk(const uint32_t *p, uint32_t limit, uint32_t *out) {
  const uint32_t at = *p;
  const uint64_t next = at + 2;
  *out = at;
  if (limit < at)
    return triple(at);
  return ((const uint8_t *)p)[next] + (limit - at);
}

int main(void) {
  static const unsigned char bytes[78] = {[74] = 1, 1, 1, 0};
  f(bytes, 73, 1);
  EXPECT(sunk((uint32_t[]){3, 0x05050505}, 9, &(uint32_t){0}) == 11);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { not-fired sunk extend.sunk } } */
