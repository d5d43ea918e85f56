/* Where each bit of a value comes from. Pure functions. */
#ifndef ISAOPT_PASSES_ROTATE_ORIGINS_H
#define ISAOPT_PASSES_ROTATE_ORIGINS_H

#include "ir/expr.h"

enum { MAX_SOURCES = 8, MAX_TERMS = 12 };

/* The bits in `mask` come from a source rotated left, as 64 bits, by `amount`. In a fill they are
 * all copies of the source's bit number `amount`. */
struct term {
  uint64_t mask;
  uint8_t source, amount;
  bool is_fill;
};

/* A bit outside `care` is undefined, or may be anything. One that no term covers is a constant.
 * One that several cover is their `join`. */
struct origins {
  uint64_t care, ones;
  enum expr_code join; /* EXPR_AND, EXPR_IOR or EXPR_XOR; EXPR_CONST where no terms overlap. */
  bool lost;           /* The value has no such description. Every operation passes this on. */
  unsigned count;
  struct term terms[MAX_TERMS];
};

struct origins origins_lost(void);
struct origins origins_constant(uint64_t value, uint64_t care);
/* A source as it stands, with its known bits as constants. */
struct origins origins_source(unsigned source, uint64_t zeros, uint64_t ones, uint64_t care);

/* Rotated left by `amount`, and then caring only for bits in `mask`. */
struct origins origins_moved(const struct origins *value, unsigned amount, uint64_t mask);
/* Copies of bit `position`, at the bits in `mask`. */
struct origins origins_filled(const struct origins *value, unsigned position, uint64_t mask);
/* A value that is both. Lost if they differ in a bit that both care for. */
struct origins origins_meet(const struct origins *a, const struct origins *b);
/* EXPR_AND, EXPR_IOR or EXPR_XOR of the two. */
struct origins origins_logic(enum expr_code code, const struct origins *a, const struct origins *b);
/* Takes the bits in `mask` from term `index`. Those that it alone covered become `identity`. */
void origins_drop(struct origins *value, unsigned index, uint64_t mask, bool identity);
/* Restores the form described above after origins_drop. It may renumber the terms. */
void origins_tidy(struct origins *value);

/* With zeros in place of the terms of all sources but these, a bit for each. */
struct origins origins_from(const struct origins *value, unsigned sources);

uint64_t origins_covered(const struct origins *value);
uint64_t origins_overlap(const struct origins *value);
/* Whether no bit comes from one term alone. */
bool origins_all_overlap(const struct origins *value);
uint64_t origins_zeros(const struct origins *value);
/* A bit for each source that some term reads. */
unsigned origins_sources(const struct origins *value);
/* Spreads each bit over the whole word, for hashing. */
static inline uint64_t mix_bits(uint64_t value) {
  value = (value ^ value >> 32) * UINT64_C(0xd6e8feb86659fd93);
  return value ^ value >> 29;
}

/* Equal for equal values, whatever the order of their terms. */
uint64_t origins_hash(const struct origins *value);

#endif
