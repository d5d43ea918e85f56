/* A multiplier would go into the literal pool, and GCC would take r5 for the pool's base. */
/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-O2 -march=z14 -ffixed-r5" } */
#include "test.h"

typedef uint32_t words __attribute__((vector_size(16)));

KEEP void scaled(words *p) {
  const words x = *p;
  words sum = (x << 1) + x;
  sum = (sum << 2) + x;
  sum = (sum << 5) + x;
  sum = (sum << 1) - x;
  sum = (sum << 2) + x;
  *p = (sum << 5) - x;
}
/* { dg-final { insns-lack scaled %r5 } } */
