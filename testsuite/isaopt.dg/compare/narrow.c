/* z compares bytes in registers where memory would need an address of its own. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

#define SEARCH                                                                                     \
  uint8_t byte = text[0];                                                                          \
  long at = 0;                                                                                     \
  for (;;) {                                                                                       \
    at = at * 2 + 1;                                                                               \
    if (__builtin_expect(text[at] != byte, 1))                                                     \
      continue;                                                                                    \
    if (!--matches)                                                                                \
      return at;                                                                                   \
    byte = text[at + 1];                                                                           \
  }

KEEP long search(const uint8_t *text, long matches){SEARCH}

/* A volatile access stays as it is. */
KEEP long search_volatile(const volatile uint8_t *text, long matches){SEARCH}

/* The byte is in a register already. */
KEEP int loaded(const uint8_t *p, int c) {
  return *p == 200 ? c / 7 : *p * c;
}

/* The store may change it. */
KEEP int stored(uint8_t *p, uint8_t *q, int c) {
  const int first = *p;
  *q = 200;
  return *p == 200 ? c / 7 : first * c;
}

int main(void) {
  uint8_t text[] = {200, 72, 0, 200, 255, 0, 0, 255};
  EXPECT(search(text, 1) == 3 && search(text, 2) == 7 && search_volatile(text, 2) == 7);
  EXPECT(loaded(text, 14) == 2 && loaded(text + 1, 2) == 144);
  EXPECT(stored(text + 1, text + 1, 14) == 2);
  return 0;
}
/* { dg-final { fired search compare.narrow { target s390x-*-* } } } */
/* { dg-final { insn-count search clm 0 { target s390x-*-* } } } */
/* { dg-final { shorter search { target s390x-*-* } } } */
/* { dg-final { not-fired search_volatile compare.narrow { target s390x-*-* } } } */
/* { dg-final { insn-count loaded cli 0 { target s390x-*-* } } } */
