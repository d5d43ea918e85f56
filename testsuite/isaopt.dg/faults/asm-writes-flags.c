/* An asm overwrites the flags without saying so. That is harmless between two compares, as long as
 * they stay two. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "test.h"

#ifdef __s390x__
#define SET_EQUAL "cr %%r15,%%r15"
#else
#define SET_EQUAL "cmpw 0,1,1\n\tcmpw 7,1,1"
#endif

KEEP long overwritten(unsigned long a, long *out) {
  if (a < 10)
    return -1;
  __asm__ volatile(SET_EQUAL ::);
  if (a == 10)
    return out[0];
  out[1] = 1;
  return 9;
}

int main(void) {
  long out[2] = {7};
  EXPECT(overwritten(3, out) == -1);
  EXPECT(overwritten(10, out) == 7);
  EXPECT(overwritten(12, out) == 9);
  return 0;
}
