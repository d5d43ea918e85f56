/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate" } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

/* Once a trip reads the earlier byte itself, the value that was passed between trips has no reader.
 */
KEEP long fires(const uint8_t *p, const long *table, long n) {
  int x = 0;
  do
    x = x >> 8 | *p++ << 8;
  while (--n);
  return table[x];
}
/* Here each trip needs the one before. */
KEEP long holds_back(const uint8_t *p, const long *table, long n) {
  int x = 0;
  do
    x = x >> 1 ^ *p++;
  while (--n);
  return table[x];
}

int main(void) {
  static const long table[0x202] = {[2] = 5, [0x201] = 7};
  static const uint8_t bytes[] = {2, 1, 2};
  EXPECT(fires(bytes, table, 3) == 7);
  EXPECT(holds_back(bytes, table, 3) == 5);
  return 0;
}
/* { dg-final { fired fires rotate.unread-result { target powerpc64le-*-* } } } */
/* { dg-final { not-fired holds_back rotate.unread-result } } */
