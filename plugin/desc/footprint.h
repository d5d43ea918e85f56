/* The integer state that a line of assembly may write or read, whether or not its operands name
 * it. Floating-point and vector registers are left out, and so is all that a callee does. */
#ifndef ISAOPT_DESC_FOOTPRINT_H
#define ISAOPT_DESC_FOOTPRINT_H

#include "desc/desc.h"

struct desc_footprint {
  uint32_t general;        /* Bit N: general register N. */
  uint8_t flags;           /* Bit N: POWER's CR field N. z's condition code is bit 0. */
  bool carry, count, link; /* POWER's CA, CTR and LR. */
  bool memory;
};

/* Both err towards more: an operand that is not a number may be any register. So a write does not
 * show that the old value is dead. `match` must have an instruction. */
struct desc_footprint desc_writes(const struct desc_match *match);
struct desc_footprint desc_reads(const struct desc_match *match);

#endif
