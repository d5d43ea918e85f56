/* Sets of small numbers, in an arena. */
#ifndef ISAOPT_SUPPORT_BITMAP_H
#define ISAOPT_SUPPORT_BITMAP_H

#include "support/arena.h"
#include "support/bits.h"

/* Empty, with room for the numbers below `limit`. */
static inline uint64_t *bitmap_create(struct arena *arena, unsigned limit) {
  return ARENA_NEW(arena, uint64_t, limit / 64 + 1);
}

static inline bool bitmap_has(const uint64_t *bitmap, unsigned number) {
  return bitmap[number / 64] & single_bit(number % 64);
}

/* Says whether it was absent. */
static inline bool bitmap_add(uint64_t *bitmap, unsigned number) {
  const bool was_absent = !bitmap_has(bitmap, number);
  bitmap[number / 64] |= single_bit(number % 64);
  return was_absent;
}

#endif
