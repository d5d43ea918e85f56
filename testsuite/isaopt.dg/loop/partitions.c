/* Hot and cold blocks stay in their sections, and the jumps between them stay. */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fchecking -freorder-blocks-and-partition" } */
#include "tails.h"

static long complaints;

KEEP __attribute__((cold)) void complain(long value) { complaints += value; }

KEEP long parted(const struct link *chain, const long *from, long *odd) {
  SORT_OUT(FIND(chain, value, {
    complain(value);
    for (chain = links; chain->key < value && chain->step; chain += chain->step)
      complain(chain->key);
    break;
  }));
  return chain->key;
}

int main(void) {
  static const long values[] = {5, 9, 7, 6, 3, 8, 18, 7, 9, 0};
  long odd[16] = {0};
  for (int start = 0; values[start]; start++) {
    const long key = parted(links, values + start, odd);
    __builtin_printf("%ld %ld %ld\n", key, complaints, odd[1]);
  }
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { fired parted loop.copied-tail { target powerpc*-*-* } } } */
/* { dg-final { insns-match parted.cold complain } } */
