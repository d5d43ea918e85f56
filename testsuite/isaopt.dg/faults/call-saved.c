/* A register that -fcall-saved-REG gives to the caller is no scratch register. GCC does not save
 * these two, so the function is one for which it does not need them. */
/* { dg-do run { target powerpc64*-*-* } } */
/* { dg-options "-O2 -fcall-saved-r12 -fcall-saved-r11" } */
#include "test.h"

/* Its two rotates would go through r12. */
KEEP uint64_t turned(uint64_t a) {
  const uint64_t x = a & 0x00ffff0000000000;
  return x << 16 | x >> 48;
}

int main(void) {
  register long first __asm__("r12") = 12, second __asm__("r11") = 11;
  __asm__ volatile("" : "+r"(first), "+r"(second));
  const uint64_t result = turned(0x0123456789abcdef);
  __asm__ volatile("" : "+r"(first), "+r"(second));
  EXPECT(first == 12 && second == 11);
  EXPECT(result == 0x4500000000000023);
  return 0;
}

/* { dg-final { fired turned rotate.sequence } } */
