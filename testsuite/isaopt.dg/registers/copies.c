/* Copies that recolouring removes, or that only an exit reads. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=registers" } */
#include "test.h"

/* The allocator puts the start in a register of its own, which nothing else needs. */
KEEP unsigned char *last_triple(unsigned char *to, const unsigned char *from, unsigned count,
                                const unsigned char **end) {
  unsigned char *last;
  const unsigned char *last_from;
  do {
    last = to, last_from = from;
    *to++ = *from++, *to++ = *from++, *to++ = *from++;
    count -= 3;
  } while (count > 2);
  *end = last_from;
  return count ? last : to;
}

/* Both values are alive and differ, so they cannot share a register. */
KEEP unsigned long rotates(unsigned long a, unsigned long b, unsigned long count) {
  do {
    const unsigned long old = a;
    a = a * 5 + b;
    __asm__("" : "+r"(a));
    b = old;
  } while (--count);
  return a ^ b;
}

int main(void) {
  unsigned char buffer[8];
  const unsigned char *const text = (const unsigned char *)"abcdefgh", *end;
  EXPECT(last_triple(buffer, text, 7, &end) == buffer + 3 && end == text + 3 && buffer[5] == 'f');
  EXPECT(rotates(1, 2, 2) == (36 ^ 7));
  return 0;
}
/* { dg-final { fired last_triple registers.sunk } } */
/* { dg-final { not-fired rotates registers.sunk } } */
/* { dg-final { insns-match rotates {\m(mr|lgr) } } } */
/* { dg-final { not-fired rotates registers.coalesced } } */
