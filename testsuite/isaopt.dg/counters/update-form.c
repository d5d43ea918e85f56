/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fno-unroll-loops -fplugin-arg-isaopt-passes=extend,loop -fno-ivopts" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint32_t fires(const uint32_t *p, uint32_t value) {
  uint32_t sum = 0;
  do {
    sum = sum * p[0] + p[1];
    p += 3;
  } while (__builtin_expect(value >>= 1, 1));
  return sum;
}

/* A doubleword has this form only as two sets, unless the step is its size. */
KEEP void doublewords(uint64_t *p, uint64_t count) {
  for (; count--; p += 2)
    p[0] = p[0] * 3 + p[1];
}

/* The access that could do the stepping does not run on every way round. */
KEEP void holds_back(uint32_t *p, uint32_t value) {
  do {
    if (value & 1)
      p[0] = value;
    p += 3;
  } while (value >>= 1);
}

/* It stores the pointer itself. */
KEEP void stores_itself(void **p, uint32_t value) {
  do {
    p[0] = (void *)p;
    p += 2;
  } while (value >>= 1);
}

int main(void) {
  uint32_t words[9] = {0};
  void *pointers[4] = {0};
  static const uint32_t terms[] = {9, 1, 9, 10, 2, 9, 10, 3};
  EXPECT(fires(terms, 4) == 123);
  uint64_t pairs[] = {5, 1, 7, 2, 9};
  doublewords(pairs, 2);
  EXPECT(pairs[0] == 16 && pairs[1] == 1 && pairs[2] == 23 && pairs[4] == 9);
  holds_back(words, 5);
  EXPECT(words[0] == 5 && words[3] == 0 && words[6] == 1);
  stores_itself(pointers, 2);
  EXPECT(pointers[0] == (void *)pointers && pointers[2] == (void *)(pointers + 2));
  return 0;
}
/* { dg-final { fired fires loop.update-form { target powerpc*-*-* } } } */
/* { dg-final { insn-count fires lwzu 1 { target powerpc*-*-* } } } */
/* { dg-final { insn-count doublewords ldu|stdu 1 { target powerpc*-*-* } } } */
/* { dg-final { not-fired fires loop.update-form { target s390x-*-* } } } */
/* { dg-final { not-fired holds_back loop.update-form } } */
/* { dg-final { not-fired stores_itself loop.update-form } } */
