/* Loops that GCC lays out with jumps, for the tests of the layout to surround. */
#ifndef ISAOPT_DG_LOOP_TAILS_H
#define ISAOPT_DG_LOOP_TAILS_H

#include "test.h"

/* Arms that cannot be made conditional moves, and a tail that both share. */
#define SORT_OUT(tail)                                                                             \
  do {                                                                                             \
    const long value = *from++;                                                                    \
    if (value & 1)                                                                                 \
      *odd++ = value;                                                                              \
    else if (value & 2)                                                                            \
      odd[1] ^= value;                                                                             \
    else                                                                                           \
      odd[2] += 3;                                                                                 \
    tail;                                                                                          \
  } while (*from)

struct link {
  long key, step;
};

/* GCC enters this loop by a jump to its test. It may run zero times. */
#define FIND(chain, wanted, missing)                                                               \
  while ((chain)->key != (wanted)) {                                                               \
    if (!(chain)->step)                                                                            \
      missing;                                                                                     \
    (chain) += (chain)->step;                                                                      \
  }

static const struct link links[] = {{5, 2}, {9, 0}, {7, -1}};

#endif
