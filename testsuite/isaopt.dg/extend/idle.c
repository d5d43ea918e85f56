/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

/* The state stays below 16 round the loop. */
KEEP uint64_t mask_fires(const uint8_t *table, uint64_t a, uint64_t b, long n) {
  uint8_t state = a & 15;
  do
    state = (table[state] >> 4) ^ (b & 15);
  while (--n);
  return state;
}

/* A sum can leave the byte. */
KEEP uint64_t mask_holds_back(const uint8_t *table, uint64_t a, uint64_t b, long n) {
  uint8_t state = a & 15;
  do
    state = table[state] + b;
  while (--n);
  return state;
}

/* An XOR of sign-extended words is one. An XOR with a zero-extended word is not. */
#define FOLD(name, second_type)                                                                    \
  KEEP int64_t name(const int32_t *p, const second_type *q, long n) {                              \
    int64_t x = 0;                                                                                 \
    do                                                                                             \
      x = (x >> 1 ^ *p++) ^ *q++;                                                                  \
    while (--n);                                                                                   \
    return (int32_t)x;                                                                             \
  }
FOLD(extension_fires, int32_t)
FOLD(extension_holds_back, uint32_t)

/* The first mask is all that makes the second idle, so one of them must stay. */
KEEP uint64_t feeds_itself(uint64_t x, uint64_t y, long n) {
  do {
    x = (x & 0xff) >> 1 ^ (y & 0x7f);
    y = y >> 1 | x << 7;
  } while (--n);
  return x;
}

/* A word rotate reads five bits of its count, so a mask of five is idle and one of four is not. */
#define ROTATE(name, mask)                                                                         \
  KEEP uint32_t name(uint32_t x, int16_t count) {                                                  \
    const unsigned left = 31 - (count & (mask));                                                   \
    return x << left | x >> (-left & 31);                                                          \
  }
ROTATE(count_fires, 31)
ROTATE(count_holds_back, 15)

int main(void) {
  EXPECT(count_fires(3, 0x7e) == 6);
  EXPECT(count_holds_back(3, 0x7e) == 0x60000);
  static const uint8_t table[16] = {0x20, 0xf0, 0xff, 0x10};
  EXPECT(mask_fires(table, 0x30, 0x13, 3) == 3);
  EXPECT(mask_holds_back(table, 2, 3, 2) == 2);
  EXPECT(extension_fires((const int32_t[]){1}, (const int32_t[]){-2}, 1) == -1);
  EXPECT(extension_holds_back((const int32_t[]){1}, (const uint32_t[]){-2U}, 1) == -1);
  EXPECT(feeds_itself(~0ULL, 0, 3) == 0x5f);
  return 0;
}
/* { dg-final { insn-count mask_fires rlwinm 0 { target powerpc*-*-* } } } */
/* { dg-final { fired count_fires extend.idle-mask { target powerpc*-*-* } } } */
/* { dg-final { not-fired count_holds_back extend.idle-mask } } */
/* { dg-final { not-fired mask_holds_back extend.idle-* } } */
/* { dg-final { fired extension_fires extend.idle-extension } } */
/* { dg-final { not-fired extension_holds_back extend.idle-* } } */
