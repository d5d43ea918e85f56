/* `isaopt verify`: tests the rules that the passes reason by against exact arithmetic. */
#ifndef ISAOPT_TOOL_VERIFY_VERIFY_H
#define ISAOPT_TOOL_VERIFY_VERIFY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include <gmp.h>

struct arena;

struct verifier {
  struct arena *arena;
  gmp_randstate_t random;
  unsigned exhaustive_width; /* Every case is tried at widths up to this, which is at most 4. */
  unsigned trials;           /* Random cases for each rule at each larger width. */
  uint64_t cases, failures;  /* Of the part that is running. */
};

/* Counts a case. If it failed, describes it, unless many have before. */
__attribute__((format(printf, 3, 4))) void verify_that(struct verifier *verifier, bool holds,
                                                       const char *format, ...);

uint64_t verify_below(struct verifier *verifier, unsigned bound);
/* A value of `width` bits: random, made of long runs, or next to a power of two. */
uint64_t verify_value(struct verifier *verifier, unsigned width);

/* The parts. */
void verify_transfers(struct verifier *verifier);
void verify_demands(struct verifier *verifier);
void verify_ranges(struct verifier *verifier);
void verify_registers(struct verifier *verifier);
void verify_extensions(struct verifier *verifier);
void verify_rotates(struct verifier *verifier);

/* Runs every part and prints a line for each. True if all passed. */
bool verify_all(unsigned long seed, bool quick);

#endif
