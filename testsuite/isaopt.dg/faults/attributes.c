/* What was selected for one function must not be taken for another with other options. */
/* { dg-do run } */
/* { dg-options "-O2" } */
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
#ifdef __powerpc64__
#define NEWER __attribute__((target("cpu=power9")))
#else
#define NEWER __attribute__((target("cpu=G4")))
#endif
#define NO_COUNT __attribute__((optimize("no-branch-count-reg")))
#endif

#define MIXED(name)                                                                                \
  SUBJECT(name) {                                                                                  \
    const uint64_t inserted = (a & ~0xff000000000) | (b << 20 & 0xff000000000);                    \
    const uint64_t shifted = (uint64_t)(int32_t)(b + c) << 3;                                      \
    return inserted * (~a & c) + shifted * ((b & 0xf8) << 8 | (c & 0xfc) << 3);                    \
  }

/* Two ways back to the top keep GCC from counting this loop itself. */
#define SEARCH(name)                                                                               \
  KEEP uint64_t name(const uint8_t *next, uint64_t at, uint32_t limit) {                           \
    for (;;) {                                                                                     \
      at = next[at];                                                                               \
      if (__builtin_expect(at > 200, 0))                                                           \
        while (next[at] > 200)                                                                     \
          at = next[at];                                                                           \
      if (__builtin_expect(at == 0, 0))                                                            \
        return 0;                                                                                  \
      if (__builtin_expect(--limit == 0, 0))                                                       \
        return at * 3;                                                                             \
    }                                                                                              \
  }

// clang-format off
NEWER MIXED(newer_first)
MIXED(plain)
OLDER MIXED(older)
NEWER MIXED(newer_last)
NO_COUNT SEARCH(uncounted_first)
SEARCH(counted)
NO_COUNT SEARCH(uncounted_last)

int main(void) {
  // clang-format on
  static const uint8_t next[] = {3, 0, 1, 2};
  EXERCISE(newer_first);
  EXERCISE(plain);
  EXERCISE(older);
  EXERCISE(newer_last);
  EXPECT(uncounted_first(next, 0, 2) == 6 && counted(next, 0, 2) == 6);
  EXPECT(uncounted_last(next, 0, 2) == 6);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { insns-lack plain "extswsli|ncgrk" } } */
/* { dg-final { insns-lack older "risbgn|ncgrk|ngrk" { target s390x-*-* } } } */
/* { dg-final { insns-match newer_last "risbgn" { target s390x-*-* } } } */
/* { dg-final { insn-count uncounted_last bdnz|bdz 0 { target powerpc*-*-* } } } */
/* { dg-final { fired counted compare.count-register { target powerpc64*-*-* } } } */
