/* A constrained transaction must not get a backward branch, so its function keeps its layout. */
/* { dg-do assemble { target s390x-*-* } } */
/* { dg-options "-O2 -march=zEC12 -mhtm" } */
#include "tails.h"

#define COUNT_AND_FIND(begin, end)                                                                 \
  begin;                                                                                           \
  ++*count;                                                                                        \
  end;                                                                                             \
  FIND(chain, wanted, return -1)                                                                   \
  return chain->step

__attribute__((hot)) long plain(const struct link *chain, long wanted, long *count) {
  COUNT_AND_FIND((void)0, (void)0);
}

__attribute__((hot)) long constrained(const struct link *chain, long wanted, long *count) {
  COUNT_AND_FIND(__builtin_tbeginc(), __builtin_tend());
}

/* { dg-final { fired plain loop.copied-tail } } */
/* { dg-final { not-fired constrained loop.copied-tail } } */
