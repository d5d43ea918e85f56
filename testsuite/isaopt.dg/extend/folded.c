/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

#define SWAP(name, after)                                                                          \
  KEEP uint32_t name(uint32_t *table, long index, uint32_t value, uint32_t **place) {              \
    uint32_t *p = table + index;                                                                   \
    const uint32_t old = p[1];                                                                     \
    p[2] = value;                                                                                  \
    after;                                                                                         \
    return old + p[0];                                                                             \
  }
/* Each access can add the two registers themselves. */
SWAP(fires, )
/* A store of the address cannot. */
SWAP(holds_back, *place = p)

int main(void) {
  uint32_t table[] = {1, 2, 3, 4};
  uint32_t *place = 0;
  EXPECT(fires(table, 0, 7, &place) == 3 && table[2] == 7);
  EXPECT(holds_back(table, 1, 8, &place) == 9 && table[3] == 8 && place == table + 1);
  return 0;
}
/* { dg-final { fired fires extend.folded { target s390x-*-* } } } */
/* { dg-final { not-fired holds_back extend.folded } } */
