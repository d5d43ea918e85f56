/* Counters that move in step, around every unusual way into and out of a loop. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-ivopts -freorder-blocks-and-partition -fchecking" } */
#include "test.h"

static const uint8_t text[] = {1, 2, 3, 2, 1, 4, 0};
static uint32_t seen[5];

#define VISIT() (seen[*p++] = position++)
#define ENDING() (uint32_t(p - text) * 100 + position + uint32_t(n))

extern "C" KEEP uint32_t plain(const uint8_t *p, uint32_t position, long n) {
  uint32_t sum = 0;
  for (; n > 0; n--)
    sum += VISIT();
  return sum;
}

KEEP uint32_t jump_table(const uint8_t *p, uint32_t position, long n) {
  do {
    switch (*p) {
    case 0:
      return ENDING();
    case 1:
      seen[0] += 3;
      break;
    case 2:
      seen[0] ^= 5;
      break;
    case 3:
      seen[0] *= 7;
      break;
    case 4:
      seen[0] -= 2;
      break;
    case 5:
      seen[0] <<= 1;
      break;
    default:
      seen[0] = 0;
    }
    VISIT();
  } while (--n);
  return ENDING();
}

KEEP uint32_t computed_goto(const uint8_t *p, uint32_t position, long n) {
  static const void *const ways[] = {&&done, &&odd, &&even, &&odd, &&even};
odd:
  seen[0]++;
even:
  VISIT();
  if (--n)
    goto *ways[*p];
done:
  return ENDING();
}

KEEP uint32_t asm_goto(const uint8_t *p, uint32_t position, long n) {
  do {
    VISIT();
#ifdef __s390__
    __asm__ goto("chi %0,4; je %l1" : : "d"(int(*p)) : "cc" : done);
#else
    __asm__ goto("cmpwi %0,4; beq %l1" : : "r"(int(*p)) : "cr0" : done);
#endif
  } while (--n);
  n = 50;
done:
  return ENDING();
}

KEEP static void refuse(uint8_t byte) {
  if (byte == 4)
    throw 0;
}

KEEP uint32_t catches(const uint8_t *p, uint32_t position, long n) {
  try {
    do {
      VISIT();
      refuse(*p);
    } while (--n);
  } catch (int) {
    return ENDING();
  }
  return 0;
}

KEEP __attribute__((cold)) static void complain(uint32_t position) { seen[0] = position; }

KEEP uint32_t cold_part(const uint8_t *p, uint32_t position, long n) {
  do {
    if (*p == 3)
      complain(position);
    VISIT();
  } while (--n);
  return ENDING();
}

int main() {
  EXPECT(plain(text, -2U, 0) == 0 && plain(text, -2U, 6) == 3);
  EXPECT(jump_table(text, -2U, 3) == 301 && jump_table(text, -2U, 9) == 607);
  EXPECT(computed_goto(text, -2U, 3) == 301 && computed_goto(text, -2U, 9) == 607);
  EXPECT(asm_goto(text, -2U, 3) == 351 && asm_goto(text, -2U, 9) == 508);
  EXPECT(catches(text, -2U, 3) == 0 && catches(text, -2U, 9) == 508);
  EXPECT(cold_part(text, 7, 6) == 613 && seen[0] == 9);
  return 0;
}
/* { dg-final { fired plain loop.merged-counter { target s390x-*-* } } } */
