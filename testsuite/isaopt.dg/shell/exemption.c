/* { dg-do run } */
#include "test.h"

#define XOR_BYTES(name)                                                                            \
  KEEP long name(const unsigned char *bytes, long count) {                                         \
    int sum = 0;                                                                                   \
    do                                                                                             \
      sum ^= *bytes++;                                                                             \
    while (--count);                                                                               \
    return sum;                                                                                    \
  }

XOR_BYTES(usual)
__attribute__((no_isaopt)) XOR_BYTES(exempt) __attribute__((optimize("O0"))) XOR_BYTES(unoptimised)

    int datum __attribute__((no_isaopt)); /* { dg-warning "only applies to functions" } */

int main(void) {
  static const unsigned char bytes[] = {128, 0, 0, 1};
  EXPECT(usual(bytes, 4) == 129 && exempt(bytes, 4) == 129 && unoptimised(bytes, 4) == 129);
  return 0;
}

/* { dg-final { fired usual * { target powerpc64*-*-* } } } */
/* { dg-final { not-fired exempt * } } */
/* { dg-final { unchanged exempt } } */
/* { dg-final { not-fired unoptimised * } } */
