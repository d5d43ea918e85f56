/* One run of one instruction, as it passes between the host and the emulated machine. Both see it
 * as little-endian words. */
#ifndef ISAOPT_DESC_TRIAL_H
#define ISAOPT_DESC_TRIAL_H

#include <stdint.h>

enum { TRIAL_REGISTERS = 4 };

struct trial {
  uint64_t registers[TRIAL_REGISTERS];
  uint64_t memory;
  uint64_t flags; /* POWER's CR, or what z's `ipm` gives. */
  uint64_t xer;
  uint64_t memory_bits; /* The value in `memory` is stored as a number of this size. */
  uint64_t routine;
};

#endif
