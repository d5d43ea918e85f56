/* A counter that GCC's loop pass leaves alone becomes a branch-on-count. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP void touch(void) {}

/* Two ways back to the top keep GCC from counting this loop itself. */
#define WALK(step)                                                                                 \
  for (;;) {                                                                                       \
    at = next[at];                                                                                 \
    step;                                                                                          \
    if (__builtin_expect(at == 0, 0))                                                              \
      return 0;                                                                                    \
    if (__builtin_expect(--limit == 0, 0))                                                         \
      return at * 3;                                                                               \
  }

KEEP uint64_t walk(const uint8_t *next, uint64_t at, uint32_t limit) {
  WALK(if (__builtin_expect(at > 200, 0)) while (next[at] > 200) at = next[at])
}

/* A call may use the count register. */
KEEP uint64_t walk_and_call(const uint8_t *next, uint64_t at, uint32_t limit){WALK(touch())}

/* Another insn reads the counter. */
KEEP uint64_t walk_and_read(const uint8_t *next, uint64_t at, uint32_t limit) {
  WALK(if (__builtin_expect(at > 200, 0)) while (next[at] > limit) at = next[at])
}

KEEP uint64_t release(uint64_t count, uint64_t c) {
  count--;
  return __builtin_expect(count != 0, 0) ? c / count : c;
}

KEEP uint64_t release_two(uint64_t count, uint64_t c) {
  count -= 2;
  return __builtin_expect(count != 0, 0) ? c / count : c;
}

int main(void) {
  static const uint8_t next[256] = {0, 2, 3, 4, 5, 0};
  EXPECT(walk(next, 1, 1) == 6 && walk(next, 1, 3) == 12 && walk(next, 1, 9) == 0);
  EXPECT(walk(next, 1, 0) == 0 && walk(next, 1, UINT32_MAX) == 0);
  EXPECT(walk_and_call(next, 1, 3) == 12 && walk_and_read(next, 1, 3) == 12);
  EXPECT(release(1, 8) == 8 && release(3, 8) == 4 && release(0, 8) == 0);
  EXPECT(release_two(2, 8) == 8 && release_two(4, 8) == 4);
  return 0;
}
/* { dg-final { fired walk compare.count-register { target powerpc64*-*-* } } } */
/* { dg-final { not-fired walk_and_call compare.count-register { target powerpc64*-*-* } } } */
/* { dg-final { not-fired walk_and_read compare.count-register { target powerpc64*-*-* } } } */
/* { dg-final { fired release compare.branch-on-count { target s390x-*-* } } } */
/* { dg-final { not-fired release_two compare.branch-on-count { target s390x-*-* } } } */
