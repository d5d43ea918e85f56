/* A widened index keeps some narrow sets, which GCC's loop passes must not take for whole ones. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fno-tree-loop-optimize -fno-tree-ch -fchecking" } */
#include "test.h"

KEEP unsigned index_then_count(const unsigned *table, const int *start) {
  int i = *start;
  unsigned sum = table[i] + table[-1 + i * 2];
  for (; i != 0; i--)
    sum = sum * 3 + i;
  return sum;
}

int main(void) {
  static const unsigned table[] = {0, 0, 1, 2};
  const int start = 2;
  EXPECT(index_then_count(table, &start) == (3 * 3 + 2) * 3 + 1);
  return 0;
}
/* { dg-final { fired index_then_count extend.no-overflow } } */
