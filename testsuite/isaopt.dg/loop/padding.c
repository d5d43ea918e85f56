/* A loop is padded only as far as it then spans fewer units of 16 bytes. */
/* { dg-do run { target powerpc64*-*-* } } */
/* { dg-options "-O2 -g -fcompare-debug -mtune=power9 -fno-unroll-loops" } */
#include "test.h"

#define ADD "\n\taddi %0,%0,1"

/* GCC counts an asm's lines, so the label shares the first. A branch on count ends the loop. */
#define LOOP(name, lead_in, more)                                                                  \
  extern const char name##_start[], name##_end[];                                                  \
  KEEP long name(long count) {                                                                     \
    long sum = 0;                                                                                  \
    __asm__ volatile(lead_in : "+r"(sum));                                                         \
    do                                                                                             \
      __asm__ volatile(#name "_start: addi %0,%0,1" more "\n\t" #name "_end: addi %0,%0,1"         \
                       : "+r"(sum));                                                               \
    while (--count);                                                                               \
    return sum;                                                                                    \
  }

#define LOOPS(words, more)                                                                         \
  LOOP(words##_0, "", more)                                                                        \
  LOOP(words##_1, ADD, more)                                                                       \
  LOOP(words##_2, ADD ADD, more)                                                                   \
  LOOP(words##_3, ADD ADD ADD, more)

LOOPS(four, ADD)
LOOPS(five, ADD ADD)
LOOPS(six, ADD ADD ADD)

static int aligned;

static void check(const char *start, const char *last_add, unsigned units) {
  EXPECT(((uintptr_t)last_add + 4) / 16 - (uintptr_t)start / 16 + 1 == units);
  aligned += (uintptr_t)start % 16 == 0;
}

#define CHECK(name, units) (EXPECT(name(1) > 2), check(name##_start, name##_end, units))
#define CHECK_ALL(words, units, wanted)                                                            \
  (aligned = 0, CHECK(words##_0, units), CHECK(words##_1, units), CHECK(words##_2, units),         \
   CHECK(words##_3, units), EXPECT(aligned == (wanted)))

int main(void) {
  CHECK_ALL(four, 1, 4);
  CHECK_ALL(five, 2, 1);
  CHECK_ALL(six, 2, 2);
  return 0;
}

/* { dg-final { not-fired four_1 loop.padding } } */
/* { dg-final { fired five_1 loop.padding } } */
/* { dg-final { fired six_1 loop.padding } } */
