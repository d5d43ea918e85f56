/* A constrained transaction may have no backward branch and no `mvc`, so its function is left
 * alone. */
/* { dg-do assemble { target s390x-*-* } } */
/* { dg-options "-O2 -march=zEC12 -mhtm" } */
#include "loop/tails.h"

#define COPY_AND_FIND(begin, end)                                                                  \
  begin;                                                                                           \
  words[0] = words[2];                                                                             \
  words[1] = words[3];                                                                             \
  end;                                                                                             \
  FIND(chain, wanted, return -1) return chain->step

__attribute__((hot)) long by_builtin(const struct link *chain, long wanted, long *words) {
  COPY_AND_FIND(__builtin_tbeginc(), __builtin_tend());
}

__attribute__((hot)) long by_asm(const struct link *chain, long wanted, long *words) {
  COPY_AND_FIND(__asm__ volatile("TBEGINC 0,0xff00" ::
                                     : "cc", "memory"),
                __asm__ volatile("tend" ::
                                     : "cc", "memory"));
}

__attribute__((hot)) long plain(const struct link *chain, long wanted, long *words) {
  COPY_AND_FIND((void)0, (void)0);
}

/* { dg-final { fired plain loop.copied-tail } } */
/* { dg-final { insn-count plain mvc 1 } } */
/* { dg-final { unchanged by_builtin } } */
/* { dg-final { unchanged by_asm } } */
