/* Calls that throw, and their landing pads, keep their ranges when blocks move, in both sections.
 */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fchecking -freorder-blocks-and-partition" } */
#include "tails.h"

static long cleanups;

struct guard {
  long weight;
  ~guard() { cleanups += weight; }
};

extern "C" {
KEEP void check(long value) {
  if (value % 3 == 0)
    throw value;
}

KEEP long catches(const link *chain, const long *from, long *odd) {
  const guard outer = {1};
  long caught = 0;
  SORT_OUT(
      try {
        const guard inner = {100};
        FIND(chain, value, {
          check(value);
          break;
        })
      } catch (long thrown) {
        caught += thrown;
        chain = links;
        check(thrown / 3);
      });
  return caught + chain->key;
}
}

int main() {
  static const long values[] = {5, 9, 7, 6, 3, 8, 18, 12, 2, 4, 15, 7, 0};
  long odd[16] = {};
  for (int start = 0; values[start]; start++) {
    try {
      __builtin_printf("%ld", catches(links, values + start, odd));
    } catch (long thrown) {
      __builtin_printf("thrown %ld", thrown);
    }
    __builtin_printf(" %ld %ld\n", cleanups, odd[1]);
  }
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { fired catches loop.copied-tail } } */
