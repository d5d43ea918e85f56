/* What the addresses of a block share is added once, and an access may advance its base. */
/* { dg-do run } */
/* { dg-additional-options "-fno-auto-inc-dec" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

uint32_t table[5][256];

KEEP uint32_t rows(const uint32_t *t, long row, uint32_t a, uint32_t b, uint32_t c) {
  return t[(row << 8) + (a & 255)] ^ t[(row << 8) + (b & 255)] ^ t[(row << 8) + (c & 255)];
}

/* The fields overlap, so their union is not their sum. */
KEEP uint32_t overlapping(const uint32_t *t, long row, uint32_t a, uint32_t b, uint32_t c) {
  return t[row << 8 | (a & 511)] ^ t[row << 8 | (b & 511)] ^ t[row << 8 | (c & 511)];
}

struct record {
  long head[4];
  uint8_t bytes[64];
  uint8_t other[64];
};

KEEP int same_offset(const struct record *r, long i, long j, long k) {
  return r->bytes[i] + r->bytes[j] + r->bytes[k];
}

KEEP int other_offsets(const struct record *r, long i, long j) { return r->bytes[i] + r->other[j]; }

KEEP const uint8_t *advanced(const uint8_t *p, long *out, long c) {
  const long byte = p[3];
  p += 3;
  if (byte > c)
    *out = byte * (long)p;
  return p + c;
}

/* The old base is still wanted. */
KEEP long base_lives(const uint8_t *p, const uint8_t **out, long c) {
  if (p[3] > c)
    *out = p + 3;
  return p[c];
}

int main(void) {
  static const struct record r = {{0}, {1, 2, 4, 8}, {16, 32}};
  const uint8_t *moved = 0;
  long out = 0;
  table[1][2] = 1, table[1][3] = 2, table[1][4] = 4, table[2][2] = 8;
  EXPECT(rows(*table, 1, 0x102, 3, 4) == 7 && overlapping(*table, 1, 0x102, 3, 4) == 7);
  EXPECT(same_offset(&r, 0, 1, 3) == 11 && other_offsets(&r, 2, 1) == 36);
  EXPECT(advanced(r.bytes, &out, 9) == r.bytes + 12 && !out);
  EXPECT(base_lives(r.bytes, &moved, 1) == 2 && moved == r.bytes + 3);
  return 0;
}
/* { dg-final { fired rows memory.shared-field { target powerpc64*-*-* } } } */
/* { dg-final { fired rows memory.shared-field { target s390x-*-* } } } */
/* { dg-final { not-fired overlapping memory.shared-field } } */
/* { dg-final { fired same_offset memory.shared-offset { target powerpc64*-*-* } } } */
/* { dg-final { not-fired other_offsets memory.shared-offset } } */
/* { dg-final { fired advanced memory.update { target powerpc64*-*-* } } } */
/* { dg-final { not-fired base_lives memory.update } } */
