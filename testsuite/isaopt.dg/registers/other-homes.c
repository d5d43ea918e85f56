/* Integers that are spilled to floating-point registers, or two words at once. */
/* { dg-do run { target powerpc64le-*-* s390x-*-* } } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64le-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

#ifdef __s390__
#define IN_FLOAT "+f"
#else
#define IN_FLOAT "+d"
#endif

/* The asm gives the value other bits, so its general register no longer holds it. */
KEEP uint64_t changed_there(uint64_t a, uint64_t b) {
  uint64_t moved = a;
#ifdef __s390__
  __asm__("lcdfr %0,%0" : IN_FLOAT(moved));
#else
  __asm__("fneg %0,%0" : IN_FLOAT(moved));
#endif
  return moved + a * b;
}

#define SIX(f) f(1) f(2) f(3) f(4) f(5) f(6)
#define LOAD(n) uint64_t held##n = words[n];
#define STEP(n) held##n += sums[i];
#define JOIN(n) ^held##n

KEEP void call(void) {}

/* On z, all that this spills goes to floating-point registers. */
KEEP uint64_t crowded(const uint64_t *words, unsigned __int128 *sums, long count) {
  const uint64_t factor = words[0];
  call();
  SIX(LOAD)
  for (long i = 0; i < count; i++) {
    for (long j = 0; j < count; j++)
      sums[i + j] += (unsigned __int128)factor * words[j];
    SIX(STEP)
  }
  return factor SIX(JOIN);
}

#ifdef __s390__
#define ODD_REGISTERS "r1", "r3", "r5", "r7", "r9", "r11", "r13"
#else
#define ODD_REGISTERS "r3"
#endif

/* No pair of registers survives the asm. The high word does, and the low one must be reloaded. */
#define HALF(name, shift)                                                                          \
  KEEP void name(uint64_t *words) {                                                                \
    unsigned __int128 product = (unsigned __int128)words[0] * words[1];                            \
    __asm__("" : "+r"(product));                                                                   \
    __asm__ volatile("" ::: ODD_REGISTERS, "memory");                                              \
    words[2] += (uint64_t)(product >> (shift));                                                    \
  }
HALF(high_half, 64)
HALF(low_half, 0)

int main(void) {
  unsigned __int128 sums[16] = {0};
  uint64_t words[] = {0x500000001, 0x700000002, 0, 3, 5, UINT64_MAX, 7};
  EXPECT(changed_there(3, 2) == 0x8000000000000009);
  high_half(words);
  EXPECT(words[2] == 35);
  low_half(words);
  EXPECT(words[2] == 0x1100000002 + 35);
  __builtin_printf("%lx\n", crowded(words, sums, 7));
  return 0;
}
/* { dg-final { prints-as-stock } } */
/* { dg-final { not-fired changed_there registers.still-held } } */
/* { dg-final { not-fired changed_there registers.promoted } } */
/* { dg-final { fired crowded registers.promoted { target s390x-*-* } } } */
/* { dg-final { fired high_half registers.dead-spill { target s390x-*-* } } } */
/* { dg-final { not-fired low_half registers.dead-spill { target powerpc64le-*-* } } } */
/* { dg-final { insns-match low_half {stmg %r\d+,%r\d+,160\(%r15\)} { target s390x-*-* } } } */
