/* Adjacent loads are joined, and read no byte that the source does not. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

#include <sys/mman.h>

KEEP uint64_t big(const uint8_t *p) { return (uint64_t)p[0] << 16 | p[1] << 8 | p[2]; }
KEEP uint64_t little(const uint8_t *p) { return p[0] | p[1] << 8 | p[2] << 16; }
KEEP uint64_t apart(const uint8_t *p) { return p[0] << 16 | p[2] << 8 | p[4]; }
KEEP uint64_t each_volatile(const volatile uint8_t *p) {
  const unsigned first = p[0];
  const unsigned second = p[1];
  return first << 16 | second << 8 | p[2];
}

KEEP uint64_t each_atomic(const uint8_t *p) {
  const unsigned first = __atomic_load_n(p, __ATOMIC_RELAXED);
  return first << 16 | __atomic_load_n(p + 1, __ATOMIC_RELAXED) << 8;
}

KEEP uint64_t stored_between(const uint8_t *p, uint8_t *q) {
  const uint64_t first = p[0];
  *q = 9;
  return first << 16 | p[1] << 8;
}

int main(void) {
  enum { PAGE = 1 << 16 };
  uint8_t *pages = mmap(0, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT(pages != MAP_FAILED && !mprotect(pages + PAGE, PAGE, PROT_NONE));
  uint8_t *last = __builtin_memcpy(pages + PAGE - 5, "\1\2\201\202\203", 5) + 2;
  EXPECT(big(last) == 0x818283 && little(last) == 0x838281 && apart(last - 2) == 0x18183);
  EXPECT(each_volatile(last) == 0x818283 && each_atomic(last) == 0x818200);
  EXPECT(stored_between(last, last) == 0x818200);
  return 0;
}
/* { dg-final { fired big memory.joined-loads } } */
/* { dg-final { fired little memory.joined-loads } } */
/* { dg-final { insn-count big lhbrx 1 { target powerpc64le-*-* } } } */
/* { dg-final { not-fired apart memory.joined-loads } } */
/* { dg-final { not-fired each_volatile memory.joined-loads } } */
/* { dg-final { not-fired each_atomic memory.joined-loads } } */
/* { dg-final { not-fired stored_between memory.joined-loads } } */
