/* Judges the rewrites that change no insn, but a setting from which the compiler makes some. Each
 * gives null, or the reason for refusal. */
#ifndef ISAOPT_CHECK_SETTINGS_H
#define ISAOPT_CHECK_SETTINGS_H

#include <stdint.h>

/* Nops up to a multiple of `alignment`, a power of two, unless that takes over `limit` bytes. */
struct padding {
  unsigned alignment, limit;
};

/* The compiler has chosen each branch's form for the old padding. */
const char *check_padding(struct padding old, struct padding next);

/* General registers, by their numbers. They lie in adjacent words, from `offset` bytes above the
 * stack pointer as it is at the entry. */
struct register_range {
  int first, last, offset;
};

/* Both sets have a bit for each number. */
struct save_duties {
  uint64_t preserved; /* The function may write these, and must give them back. */
  uint64_t shared;    /* The user's own, which must keep what is written to them. */
  int word_bytes;
  int area_start, area_end; /* The bytes that the caller lends for general registers. */
};

/* Of a prologue that stores one range, and epilogues that load one. */
const char *check_saves(const struct save_duties *duties, struct register_range stored,
                        struct register_range loaded);

#endif
