/* No index here overflows as it is written, but one does as strength reduction regroups it. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
#include "test.h"

enum { END = 99, STRIDE = 400000000 };

#define AT(base, index) ((uintptr_t)(base) + 3L * (index))
#define ADDRESS(base, index) ((uintptr_t) & (base)[3L * (index)])
#define PAIR(at, base, row, stride)                                                                \
  (at(base, ((row)-3) * (stride)) ^ at(base, ((row) + 4) * (stride)))

/* The second index becomes the first plus 7 * stride. */
KEEP uintptr_t reduced(const char *base, const int *rows, int stride) {
  uintptr_t sum = PAIR(ADDRESS, base, *rows, stride);
  while (*++rows != END)
    sum += PAIR(ADDRESS, base, *rows, stride);
  return sum;
}

int main(void) {
  static const char base[1];
  EXPECT(reduced(base, (int[]){0, 0, END}, STRIDE) == 2 * PAIR(AT, base, 0, STRIDE));
  return 0;
}
