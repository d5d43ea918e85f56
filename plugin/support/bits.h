/* Masks and counts on 64-bit words. Bit 0 is the least significant. */
#ifndef ISAOPT_SUPPORT_BITS_H
#define ISAOPT_SUPPORT_BITS_H

#include <stdbool.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The low `width` bits, for a width of 0 to 64. */
static inline uint64_t low_mask(unsigned width) {
  return width >= 64 ? UINT64_MAX : (UINT64_C(1) << width) - 1;
}

static inline uint64_t single_bit(unsigned position) { return UINT64_C(1) << (position & 63); }

/* The low `width` bits (1 to 64) read as a signed number. */
static inline int64_t sign_extend(uint64_t value, unsigned width) {
  const uint64_t sign = single_bit(width - 1);
  return (int64_t)(((value & low_mask(width)) ^ sign) - sign);
}

static inline uint64_t rotate_left(uint64_t value, unsigned amount, unsigned width) {
  value &= low_mask(width);
  amount %= width;
  return amount ? (value << amount | value >> (width - amount)) & low_mask(width) : value;
}

/* One more than the position of the highest set bit; 0 for 0. */
static inline unsigned bit_length(uint64_t value) {
  return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

/* 64 for 0. */
static inline unsigned trailing_zeros(uint64_t value) {
  return value ? (unsigned)__builtin_ctzll(value) : 64;
}

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
  const uint64_t mixed = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  return mixed ^ mixed >> 29;
}

static inline unsigned population(uint64_t value) { return (unsigned)__builtin_popcountll(value); }

#endif
