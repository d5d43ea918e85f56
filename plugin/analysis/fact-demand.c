/* How each operator carries demanded bits back to its operands. */
#include "analysis/fact.h"

#include "support/bits.h"

/* Carries run upward only. */
static uint64_t and_below(uint64_t demand) { return low_mask(bit_length(demand)); }
static uint64_t and_above(uint64_t demand) { return ~low_mask(trailing_zeros(demand)); }

/* For the extension of a field of `size` bits. */
static uint64_t of_field(uint64_t demand, unsigned size, bool is_signed) {
  const bool needs_sign = is_signed && demand & ~low_mask(size);
  return (demand & low_mask(size)) | (needs_sign ? single_bit(size - 1) : 0);
}

static uint64_t of_shifted(const struct expr *expr, uint64_t demand) {
  const struct expr *count = expr->operand[1];
  if (count->code != EXPR_CONST && expr->code != EXPR_ROTATE)
    return expr->code == EXPR_ASHIFT ? and_below(demand) : and_above(demand);
  if (count->code != EXPR_CONST)
    return UINT64_MAX;
  if (expr->code == EXPR_ROTATE)
    return rotate_left(demand, expr->width - (unsigned)(count->value % expr->width), expr->width);
  if (count->value >= expr->width)
    return UINT64_MAX;
  const unsigned amount = (unsigned)count->value;
  if (expr->code == EXPR_ASHIFT)
    return demand >> amount;
  return of_field(demand, expr->width - amount, expr->code == EXPR_ASHIFTRT) << amount;
}

static uint64_t of_shift_count(const struct expr *expr) {
  const bool wraps = expr->code == EXPR_ROTATE && population(expr->width) == 1;
  return wraps ? expr->width - 1U : UINT64_MAX;
}

/* For arithmetic and logic on two operands, of which `other` is the one not asked about. */
static uint64_t beside(const struct expr *expr, const struct expr *other, uint64_t demand) {
  const bool is_constant = other->code == EXPR_CONST;
  const unsigned zeros = is_constant ? trailing_zeros(other->value) : 0;
  switch (expr->code) {
  case EXPR_AND:
    return is_constant ? demand & other->value : demand;
  case EXPR_IOR:
    return is_constant ? demand & ~other->value : demand;
  case EXPR_PLUS:
    return demand | (and_below(demand) & ~low_mask(zeros));
  default:
    return zeros < 64 ? and_below(demand) >> zeros : 0;
  }
}

static uint64_t of_compared(const struct expr *expr, unsigned index, uint64_t demand) {
  if (!(demand & 1))
    return 0;
  const struct expr *right = expr->operand[1];
  const bool tests_sign = (expr->code == EXPR_LT || expr->code == EXPR_GE) && index == 0 &&
                          right->code == EXPR_CONST && right->value == 0;
  return tests_sign ? single_bit(expr->operand[0]->width - 1) : UINT64_MAX;
}

static uint64_t of_integer(const struct expr *expr, unsigned index, uint64_t demand) {
  switch (expr->code) {
  case EXPR_NOT:
  case EXPR_XOR:
  case EXPR_TRUNCATE:
    return demand;
  case EXPR_NEG:
  case EXPR_MINUS:
    return and_below(demand);
  case EXPR_AND:
  case EXPR_IOR:
  case EXPR_PLUS:
  case EXPR_MULT:
    return beside(expr, expr->operand[1 - index], demand);
  case EXPR_BSWAP:
    return expr->width % 8 ? UINT64_MAX : __builtin_bswap64(demand) >> (64 - expr->width);
  case EXPR_ZERO_EXTEND:
  case EXPR_SIGN_EXTEND:
    return of_field(demand, expr->operand[0]->width, expr->code == EXPR_SIGN_EXTEND);
  case EXPR_ASHIFT:
  case EXPR_LSHIFTRT:
  case EXPR_ASHIFTRT:
  case EXPR_ROTATE:
    return index ? of_shift_count(expr) : of_shifted(expr, demand);
  case EXPR_ZERO_EXTRACT:
  case EXPR_SIGN_EXTRACT:
    return of_field(demand, expr->size, expr->code == EXPR_SIGN_EXTRACT) << expr->position;
  case EXPR_INSERT:
    return index ? demand >> expr->position & low_mask(expr->size)
                 : demand & ~(low_mask(expr->size) << expr->position);
  case EXPR_IF_THEN_ELSE:
    return index ? demand : UINT64_MAX;
  default:
    return expr_is_condition(expr->code) ? of_compared(expr, index, demand) : UINT64_MAX;
  }
}

uint64_t demand_of_operand(const struct expr *expr, unsigned index, uint64_t demand) {
  const uint64_t whole = low_mask(expr->operand[index]->width);
  if (expr->code == EXPR_MEM || (expr->code >= EXPR_DIV && expr->code <= EXPR_UMOD))
    return whole;
  demand &= low_mask(expr->width);
  if (!demand)
    return 0;
  if (expr->flag_mode || expr->operand[index]->flag_mode)
    return whole;
  return of_integer(expr, index, demand) & whole;
}
