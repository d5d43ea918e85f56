/* What was selected for one function must not be taken for another with other options. Each that
 * lacks an instruction stands between two that have it. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-unroll-loops" } */
/* { dg-additional-options "-march=zEC12" { target s390x-*-* } } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
#include "hard/wasteful.h"

#ifdef __clang__
#define OLDER
#define NEWER
#define NO_COUNT
#elif defined __s390x__
#define OLDER __attribute__((target("arch=z10")))
#define NEWER __attribute__((target("arch=z15")))
#define NO_COUNT __attribute__((optimize("Os")))
#else
#define OLDER
#define NEWER __attribute__((target("cpu=power9")))
#define NO_COUNT __attribute__((optimize("no-branch-count-reg")))
#endif

#define MIXED(name)                                                                                \
  SUBJECT(name) {                                                                                  \
    const uint64_t inserted = (a & ~0xff000000000) | (b << 20 & 0xff000000000);                    \
    const uint64_t shifted = (uint64_t)(int32_t)(b + c) << 3;                                      \
    return inserted * (~a & c) + shifted * ((b & 0xf8) << 8 | (c & 0xfc) << 3);                    \
  }

#define SEARCH(name)                                                                               \
  KEEP long name(const unsigned *next, unsigned at, unsigned tries) {                              \
    at = next[at];                                                                                 \
    do                                                                                             \
      at = next[at];                                                                               \
    while (--tries);                                                                               \
    return at * next[0] + next[1];                                                                 \
  }

NEWER MIXED(newer_first) MIXED(plain) OLDER MIXED(older)
NEWER MIXED(newer_last) SEARCH(counted_first) NO_COUNT SEARCH(uncounted) SEARCH(counted_last)

    int main(void) {
  static const unsigned next[] = {3, 0, 1, 2};
  EXERCISE(newer_first);
  EXERCISE(plain);
  EXERCISE(older);
  EXERCISE(newer_last);
  EXPECT(counted_first(next, 0, 1) == 6 && uncounted(next, 0, 1) == 6);
  EXPECT(counted_last(next, 0, 1) == 6);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { insns-lack plain "extswsli|ncgrk" } } */
/* { dg-final { insns-lack older "risbgn|ncgrk|ngrk" { target s390x-*-* } } } */
/* { dg-final { insns-match newer_last "risbgn" { target s390x-*-* } } } */
/* { dg-final { insn-count uncounted bdnz|bdz 0 { target powerpc*-*-* } } } */
/* { dg-final { insn-count counted_last bdnz|bdz 1 { target powerpc*-*-* } } } */
