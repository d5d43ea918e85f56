/* With -m32 -mpowerpc64, registers have 64 bits but a call keeps only their lower halves. qemu has
 * no such mode, so the test reads the code. */
/* { dg-do assemble { target powerpc-*-* } } */
/* { dg-options "-O2 -m32 -mpowerpc64 -mcpu=power8" } */
#include "wasteful.h"

void clobber(void);

SUBJECT(around_a_call) {
  const uint64_t before = wasteful(a, b);
  clobber();
  return wasteful(before, c);
}

/* The word is in a saved register, whose upper half is junk after the call. */
KEEP uint32_t extends_after_the_call(const int32_t *word, const int64_t *factor) {
  const int32_t kept = *word;
  clobber();
  return (uint64_t)(kept * *factor) >> 32;
}

/* { dg-final { edited around_a_call } } */
/* { dg-final { insns-match extends_after_the_call {bl clobber.*(extsw|srawi|lwa|ld .*ld )} } } */
