#include "passes/rotate/trace.h"

#include "support/bits.h"

bool trace_follows(const struct expr *expr) {
  switch (expr->code) {
  case EXPR_CONST:
  case EXPR_REG:
    return !expr->flag_mode;
  case EXPR_BSWAP:
  case EXPR_ZERO_EXTEND:
  case EXPR_SIGN_EXTEND:
  case EXPR_TRUNCATE:
  case EXPR_ZERO_EXTRACT:
  case EXPR_SIGN_EXTRACT:
    return trace_follows(expr->operand[0]);
  case EXPR_ASHIFT:
  case EXPR_LSHIFTRT:
  case EXPR_ASHIFTRT:
    return expr->operand[1]->code == EXPR_CONST && expr->operand[1]->value < expr->width &&
           trace_follows(expr->operand[0]);
  case EXPR_ROTATE:
    return expr->operand[1]->code == EXPR_CONST && trace_follows(expr->operand[0]);
  case EXPR_PLUS:
  case EXPR_AND:
  case EXPR_IOR:
  case EXPR_XOR:
  case EXPR_INSERT:
    return trace_follows(expr->operand[0]) && trace_follows(expr->operand[1]);
  default:
    return false;
  }
}

/* `size` bits from bit `position` up, extended to `width`. */
static struct origins extract(const struct origins *value, unsigned position, unsigned size,
                              unsigned width, bool is_signed) {
  const uint64_t above = low_mask(width) & ~low_mask(size);
  const struct origins field =
      origins_moved(value, 64 - position, low_mask(size) & low_mask(width));
  const struct origins top =
      is_signed ? origins_filled(&field, size - 1, above) : origins_constant(0, above);
  return origins_meet(&field, &top);
}

static struct origins shift_left(const struct origins *value, unsigned count, unsigned width,
                                 struct origins below) {
  const struct origins moved = origins_moved(value, count, low_mask(width) & ~low_mask(count));
  return origins_meet(&moved, &below);
}

static struct origins swap_bytes(const struct origins *value, unsigned width) {
  struct origins result = origins_constant(0, 0);
  for (unsigned to = 0; to < width; to += 8) {
    const unsigned from = width - 8 - to;
    const struct origins byte = origins_moved(value, 64 + to - from, low_mask(8) << to);
    result = origins_meet(&result, &byte);
  }
  return result;
}

static struct origins insert(const struct expr *expr, const struct origins *base,
                             const struct origins *value) {
  const uint64_t mask = low_mask(expr->size) << expr->position;
  const struct origins kept = origins_moved(base, 0, ~mask);
  const struct origins field = origins_moved(value, expr->position, mask);
  return origins_meet(&kept, &field);
}

static struct origins add(const struct origins *a, const struct origins *b, unsigned width) {
  const bool may_carry = low_mask(width) & ~origins_zeros(a) & ~origins_zeros(b);
  return may_carry ? origins_lost() : origins_logic(EXPR_IOR, a, b);
}

static struct origins trace_binary(const struct expr *expr, const struct origins *left,
                                   struct origins right) {
  if (expr->code == EXPR_INSERT)
    return insert(expr, left, &right);
  if (expr->code == EXPR_PLUS)
    return add(left, &right, expr->width);
  return origins_logic(expr->code, left, &right);
}

struct origins trace(const struct expr *expr, trace_leaf *leaf, void *context) {
  const unsigned width = expr->width;
  if (expr->code == EXPR_CONST)
    return origins_constant(expr->value, low_mask(width));
  if (expr->code == EXPR_REG) {
    const struct origins whole = leaf(context, expr);
    return origins_moved(&whole, 0, low_mask(width));
  }

  const struct origins value = trace(expr->operand[0], leaf, context);
  const unsigned count = expr->operand_count > 1 ? expr->operand[1]->value % width : 0;
  switch (expr->code) {
  case EXPR_BSWAP:
    return swap_bytes(&value, width);
  case EXPR_TRUNCATE:
    return origins_moved(&value, 0, low_mask(width));
  case EXPR_ZERO_EXTEND:
  case EXPR_SIGN_EXTEND:
    return extract(&value, 0, expr->operand[0]->width, width, expr->code == EXPR_SIGN_EXTEND);
  case EXPR_ZERO_EXTRACT:
  case EXPR_SIGN_EXTRACT:
    return extract(&value, expr->position, expr->size, width, expr->code == EXPR_SIGN_EXTRACT);
  case EXPR_LSHIFTRT:
  case EXPR_ASHIFTRT:
    return extract(&value, count, width - count, width, expr->code == EXPR_ASHIFTRT);
  case EXPR_ASHIFT:
    return shift_left(&value, count, width, origins_constant(0, low_mask(count)));
  case EXPR_ROTATE:
    return shift_left(&value, count, width,
                      origins_moved(&value, 64 - width + count, low_mask(count)));
  default:
    return trace_binary(expr, &value, trace(expr->operand[1], leaf, context));
  }
}
