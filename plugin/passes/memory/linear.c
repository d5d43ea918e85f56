#include "passes/memory/linear.h"

#include "support/bits.h"

static bool add_leaf(struct linear *sum, struct multiple added) {
  struct multiple *place = sum->multiples;
  struct multiple *const end = place + sum->count;
  while (place < end && (place->writer != added.writer || !expr_equal(place->of, added.of)))
    place++;
  if (place < end)
    added.factor += place->factor;
  else if (sum->count++ == LINEAR_LIMIT)
    return false;
  added.factor &= low_mask(sum->width);
  *place = added;
  if (!added.factor)
    *place = sum->multiples[--sum->count];
  return true;
}

bool linear_add(struct linear *sum, const struct insn *reader, const struct expr *expr,
                uint64_t factor) {
  const struct expr *first = expr->operand[0];
  const struct expr *second = expr->operand[1];
  switch (expr->code) {
  case EXPR_CONST:
    sum->constant = (sum->constant + factor * expr->value) & low_mask(sum->width);
    return true;
  case EXPR_REG:
    return add_leaf(sum, (struct multiple){expr, insn_writer_before(reader, expr->reg), factor});
  case EXPR_OTHER:
    return !expr->operand_count && add_leaf(sum, (struct multiple){expr, NULL, factor});
  case EXPR_NEG:
    return linear_add(sum, reader, first, -factor);
  case EXPR_PLUS:
  case EXPR_MINUS:
    return linear_add(sum, reader, first, factor) &&
           linear_add(sum, reader, second, expr->code == EXPR_PLUS ? factor : -factor);
  case EXPR_MULT:
    return second->code == EXPR_CONST && linear_add(sum, reader, first, factor * second->value);
  case EXPR_ASHIFT:
    return second->code == EXPR_CONST && second->value < sum->width &&
           linear_add(sum, reader, first, factor << second->value);
  default:
    return false;
  }
}

struct insn *linear_open(struct linear *sum) {
  struct multiple *last = NULL;
  for (struct multiple *each = sum->multiples; each < sum->multiples + sum->count; each++)
    if (each->writer && (!last || each->writer->position > last->writer->position))
      last = each;
  const struct effect *set = last ? insn_set_of(last->writer, last->of->reg) : NULL;
  if (!set || set->target->width != sum->width)
    return NULL;
  const struct multiple opened = *last;
  *last = sum->multiples[--sum->count];
  return linear_add(sum, opened.writer, set->value, opened.factor) ? opened.writer : NULL;
}
