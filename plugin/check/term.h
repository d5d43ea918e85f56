/* Symbolic values. Terms that are built alike are one object.
 *
 * They use few of the expressions' operators, and nothing in them is unspecified:
 *
 *   CONST                        `value`
 *   REG                          an unknown, named by `tag` and `value`
 *   OTHER, COMPARE               an unknown function, named likewise
 *   CLZ, CTZ, POPCOUNT, PARITY,
 *   MULT, DIV, UDIV, MOD, UMOD   functions that are known only by their bounds
 *   BSWAP, TRUNCATE, the extensions, PLUS, MINUS, AND, IOR, XOR, ROTATE
 *   the shifts                   a count past the width shifts everything out
 *   INSERT                       operand 0, with the narrower operand 1 in its low bits
 *   IF_THEN_ELSE                 on a term of one bit
 *   EQ, LT, LTU                  one bit wide */
#ifndef ISAOPT_CHECK_TERM_H
#define ISAOPT_CHECK_TERM_H

#include <stddef.h>

#include "check/bounds.h"
#include "check/circuit.h"
#include "support/stack.h"

enum { WORD_BITS = 32, TERM_BUCKET_BITS = 9 };

/* Where an unknown, or an unknown function, comes from. */
enum term_tag {
  TAG_NONE,
  TAG_AT_ENTRY,
  TAG_CHANGED, /* Bits of a register that the edit may have changed. */
  TAG_WRITTEN, /* What an insn leaves in a register without saying. */
  TAG_LOADED,
  TAG_FLAG_READING,
  TAG_WILD_COUNT,
};

struct term_key {
  enum expr_code code;
  enum term_tag tag;
  unsigned width, operand_count;
  uint64_t value;
  struct term *operand[EXPR_MAX_OPERANDS];
};

struct term {
  struct term_key key;
  unsigned id, bucket;
  struct term *next;
  struct term *alias; /* If set, an equal term that is handed out in its place. */
  bool shared;        /* The old code and the new both compute it. */

  /* The prover's notes. Each of the last three holds while its stamp is the prover's. */
  struct term *low_word;
  unsigned last_claim;
  unsigned assumed_stamp, bounds_stamp, bits_stamp;
  struct bounds assumed, bounds;
  wire bits[64];
};

struct terms {
  struct arena *arena;
  STACK(struct term *) all;
  unsigned old_count; /* A term below this number is shared once it is built again. */
  struct term *buckets[1 << TERM_BUCKET_BITS];
};

void terms_clear(struct terms *terms);

/* The term with this key, unsimplified. */
struct term *term_intern(struct terms *terms, const struct term_key *key);
struct term *term_const(struct terms *terms, unsigned width, uint64_t value);
struct term *term_unknown(struct terms *terms, unsigned width, enum term_tag tag, uint64_t name);
struct term *term_truncate(struct terms *terms, struct term *term, unsigned width);
/* Extends as `code` says, or truncates. */
struct term *term_resize(struct terms *terms, enum expr_code code, struct term *term,
                         unsigned width);
/* `wide` with its low bits replaced by `low`. */
struct term *term_insert(struct terms *terms, struct term *wide, struct term *low);
/* The bits of `chosen` under the mask, and those of `rest` elsewhere. */
struct term *term_blend(struct terms *terms, uint64_t mask, struct term *chosen, struct term *rest);
/* `size` bits from bit `position` up; and `into` with `field` in that place. */
struct term *term_field(struct terms *terms, struct term *from, unsigned position, unsigned size);
struct term *term_with_field(struct terms *terms, struct term *into, unsigned position,
                             struct term *field);
/* One bit: whether it is not 0. */
struct term *term_truth(struct terms *terms, struct term *term);
struct term *term_not(struct terms *terms, struct term *term);
/* One bit, for any of the ten conditions. */
struct term *term_condition(struct terms *terms, enum expr_code code, struct term *a,
                            struct term *b);
/* The operator at the root of `expr`, which is no register, memory or reading of flags. */
struct term *term_of_operator(struct terms *terms, const struct expr *expr,
                              struct term *const *operands);

/* For an unknown that two numbers tell apart. */
static inline uint64_t term_name(uint32_t high, uint32_t low) {
  return high * (UINT64_C(1) << 32) + low;
}

static inline bool term_is(const struct term *term, enum expr_code code) {
  return term->key.code == code;
}

#endif
