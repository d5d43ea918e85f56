/* What is known of one value, and how each operator carries that forward. Pure functions. */
#ifndef ISAOPT_ANALYSIS_FACT_H
#define ISAOPT_ANALYSIS_FACT_H

#include "ir/expr.h"

/* An integer of `width` bits (1 to 64) that has these bits clear and set, and that lies in
 * [min, max] when read as signed. The range also tells how many copies of the sign it has. A fact
 * is never empty, and its masks are zero above the width. */
struct fact {
  unsigned width;
  uint64_t zeros, ones;
  int64_t min, max;
};

struct fact fact_unknown(unsigned width);
struct fact fact_constant(unsigned width, uint64_t value);
static inline bool fact_is_constant(struct fact fact) { return fact.min == fact.max; }

/* How many of the top bits equal the sign, itself included. */
unsigned fact_sign_copies(struct fact fact);
/* Whether the value equals the extension of its low `width` bits. */
static inline bool fact_is_extended(struct fact fact, unsigned width, bool is_signed) {
  return width >= fact.width ||
         (is_signed ? fact.max >> (width - 1) <= 0 && fact.min >> (width - 1) >= -1
                    : fact.min >= 0 && !(fact.max >> width));
}

/* True of a value that either fact describes. */
struct fact fact_join(struct fact a, struct fact b);

/* Narrows `fact` to what `other`, of its width, also allows. If that is nothing, gives false and
 * leaves it alone. `other` need not be reduced. */
bool fact_meet(struct fact *fact, struct fact other);
/* Tightens the bits by the range and the range by the bits. False if no value fits both. */
bool fact_reduce(struct fact *fact);
bool fact_contains(struct fact fact, uint64_t value);
/* The values from `first` to `first + span`, which may wrap. */
struct fact fact_interval(unsigned width, uint64_t first, uint64_t span);
uint64_t fact_unsigned_min(struct fact fact);
uint64_t fact_unsigned_max(struct fact fact);
/* The low bits, for a width up to the fact's own. */
struct fact fact_truncate(struct fact fact, unsigned width);
/* For a width from the fact's own up. */
struct fact fact_extend(struct fact fact, unsigned width, bool is_signed);

/* The result of the operator at the root of `expr`, given its operands. Unknown for a register,
 * for memory and for whatever involves flags, except that a condition is 0 or 1. */
struct fact fact_of_operator(const struct expr *expr, const struct fact *operands);

/* Whether `a condition b` is true of all values that the facts allow. */
bool fact_always(enum expr_code condition, struct fact a, struct fact b);
/* What is known of `a` where `a condition b` holds. Just `a` if it never does. */
struct fact fact_assume(enum expr_code condition, struct fact a, struct fact b);

/* Whether the exact result of EXPR_PLUS, EXPR_MINUS or EXPR_MULT always fits the width. */
bool fact_cannot_overflow(enum expr_code code, struct fact a, struct fact b, bool is_signed);

/* A register, with a second range for its low word, since that is often all that is defined. */
struct register_fact {
  uint64_t zeros, ones;
  int64_t min, max;
  int32_t word_min, word_max;
};

struct register_fact register_fact_unknown(void);
/* The low `width` bits. */
struct fact register_fact_read(struct register_fact fact, unsigned width);
/* A register whose low bits are `value`, with nothing known above them. */
struct register_fact register_fact_written(struct fact value);
/* Adds that the low bits also fit `value`. Unchanged if they cannot. */
struct register_fact register_fact_refine(struct register_fact fact, struct fact value);
struct register_fact register_fact_join(struct register_fact a, struct register_fact b);
/* At least the join, and such that repeating it settles in a few steps. */
struct register_fact register_fact_widen(struct register_fact old, struct register_fact next);
bool register_fact_equal(struct register_fact a, struct register_fact b);

/* Of a whole expression, whose registers `read` gives. */
typedef struct register_fact register_reader(const void *context, reg_id reg);
struct fact fact_evaluate(const struct expr *expr, register_reader *read, const void *context);

/* The bits of operand `index` on which the `demand` bits of `expr` depend. It looks at which
 * operands are constants, and no deeper. An address and both operands of a division, which may
 * trap, are demanded whole always. */
uint64_t demand_of_operand(const struct expr *expr, unsigned index, uint64_t demand);

#endif
