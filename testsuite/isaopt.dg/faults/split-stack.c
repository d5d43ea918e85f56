/* The linker rewrites the split-stack check of a function that calls ordinary code, and must find
 * it as GCC wrote it. The loop's extension would move into that check. */
/* { dg-do run { target s390x-*-* powerpc64*-*-* } } */
/* { dg-options "-O2 -fsplit-stack -fuse-ld=gold" } */
/* { dg-additional-options "-march=z196" { target s390x-*-* } } */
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

/* Otherwise this is edited after allocation. */
KEEP uint64_t packed(uint64_t a, uint64_t b, uint64_t c) {
  return (a << 20) + ((b & 0x3ff) << 10) + (c & 0x3ff);
}

int main(void) {
  static const unsigned char bytes[78] = {[74] = 1, 1, 1, 0};
  f(bytes, 73, 1);
  EXPECT(packed(1, 2, 3) == 0x100803);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { not-fired packed rotate.insert } } */
