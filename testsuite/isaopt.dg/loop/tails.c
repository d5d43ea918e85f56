/* A jump gives way to a copy of where it leads, unless that must be the only one. */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fchecking" } */
#include "tails.h"

/* Rows of values, each ended by 0, up to an empty row. */
#define SORT_ROWS(tail)                                                                            \
  for (; times > 0; times--)                                                                       \
    for (const long *from = rows; *from; from++)                                                   \
      SORT_OUT(tail);                                                                              \
  return odd

KEEP_HOT long *sort_rows(const long *rows, long *odd, int times) { SORT_ROWS((void)0); }

/* An asm may define a label. */
KEEP_HOT long *with_asm(const long *rows, long *odd, int times) {
  SORT_ROWS(__asm__("" : "+r"(odd)));
}

KEEP_HOT __attribute__((optimize("Os"))) long *for_size(const long *rows, long *odd, int times) {
  SORT_ROWS((void)0);
}

KEEP_HOT __attribute__((optimize("no-reorder-blocks"))) long *in_order(const long *rows, long *odd,
                                                                       int times) {
  SORT_ROWS((void)0);
}

KEEP_HOT long find(const struct link *chain, long wanted) {
  FIND(chain, wanted, return -1)
  return chain->step;
}

int main(void) {
  static const long steps[] = {-1, -1, -1, -1, -1, 2, -1, -1, -1, 0};
  for (long key = 0; key < 10; key++)
    EXPECT(find(links, key) == steps[key]);
  static const long rows[] = {3, 4, 6, 0, 8, 5, 2, 0, 0};
  long *(*const sorters[])(const long *, long *, int) = {sort_rows, with_asm, for_size, in_order};
  for (int i = 0; i < 4; i++) {
    long odd[5] = {0};
    EXPECT(sorters[i](rows, odd, 0) == odd && sorters[i](rows + 3, odd, 2) == odd);
    EXPECT(sorters[i](rows, odd, 1) == odd + 2);
    EXPECT(odd[0] == 3 && odd[1] == 5 && odd[2] == 6 && odd[3] == 4 && odd[4] == 0);
  }
  return 0;
}

/* { dg-final { fired sort_rows loop.copied-tail } } */
/* { dg-final { insn-count sort_rows ldu 3 { target powerpc64*-*-* } } } */
/* { dg-final { insn-count with_asm ldu 2 { target powerpc64*-*-* } } } */
/* { dg-final { insn-count sort_rows ltg 5 { target s390x-*-* } } } */
/* { dg-final { insn-count with_asm ltg 4 { target s390x-*-* } } } */
/* { dg-final { not-fired for_size loop.copied-tail } } */
/* { dg-final { not-fired in_order loop.copied-tail } } */
/* { dg-final { fired find loop.copied-tail { target s390x-*-* } } } */
/* { dg-final { fired find loop.moved-block { target powerpc*-*-* } } } */
/* { dg-final { insn-count find b|j 0 } } */
