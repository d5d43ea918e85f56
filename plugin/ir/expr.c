#include "ir/expr.h"

#include "support/arena.h"
#include "support/bits.h"

static const struct {
  enum expr_code reversed, swapped;
} conditions[] = {
    {EXPR_NE, EXPR_EQ},   {EXPR_EQ, EXPR_NE},   {EXPR_GE, EXPR_GT},   {EXPR_LT, EXPR_LE},
    {EXPR_LE, EXPR_LT},   {EXPR_GT, EXPR_GE},   {EXPR_GEU, EXPR_GTU}, {EXPR_LTU, EXPR_LEU},
    {EXPR_LEU, EXPR_LTU}, {EXPR_GTU, EXPR_GEU},
};

enum expr_code condition_reversed(enum expr_code code) {
  return conditions[code - EXPR_EQ].reversed;
}

enum expr_code condition_swapped(enum expr_code code) { return conditions[code - EXPR_EQ].swapped; }

struct expr *expr_node(struct arena *arena, enum expr_code code, unsigned width) {
  struct expr *expr = ARENA_NEW(arena, struct expr, 1);
  expr->code = code;
  expr->width = (uint8_t)width;
  return expr;
}

struct expr *expr_binary(struct arena *arena, enum expr_code code, unsigned width,
                         const struct expr *left, const struct expr *right) {
  struct expr *expr = expr_node(arena, code, width);
  expr->operand_count = 2;
  expr->operand[0] = left;
  expr->operand[1] = right;
  return expr;
}

const struct expr *expr_const(struct arena *arena, unsigned width, uint64_t value) {
  struct expr *expr = expr_node(arena, EXPR_CONST, width);
  expr->value = value & low_mask(width);
  return expr;
}

const struct expr *expr_reg(struct arena *arena, unsigned width, reg_id reg) {
  struct expr *expr = expr_node(arena, EXPR_REG, width);
  expr->reg = reg;
  return expr;
}

const struct expr *expr_flags(struct arena *arena, unsigned flag_mode, reg_id reg) {
  struct expr *expr = expr_node(arena, EXPR_REG, 64);
  expr->flag_mode = (uint8_t)flag_mode;
  expr->reg = reg;
  return expr;
}

const struct expr *expr_unary(struct arena *arena, enum expr_code code, unsigned width,
                              const struct expr *operand) {
  struct expr *expr = expr_node(arena, code, width);
  expr->operand_count = 1;
  expr->operand[0] = operand;
  return expr;
}

const struct expr *expr_commuted(struct arena *arena, enum expr_code code, unsigned width,
                                 const struct expr *left, const struct expr *right) {
  const bool commutes = code == EXPR_PLUS || code == EXPR_MULT || code == EXPR_AND ||
                        code == EXPR_IOR || code == EXPR_XOR;
  const bool swap =
      commutes && left->code == EXPR_REG && right->operand_count && right->code != EXPR_MEM;
  return expr_binary(arena, code, width, swap ? right : left, swap ? left : right);
}

const struct expr *expr_compare(struct arena *arena, unsigned flag_mode, const struct expr *left,
                                const struct expr *right) {
  struct expr *expr = expr_binary(arena, EXPR_COMPARE, 64, left, right);
  expr->flag_mode = (uint8_t)flag_mode;
  return expr;
}

const struct expr *expr_choice(struct arena *arena, const struct expr *condition,
                               const struct expr *if_true, const struct expr *if_false) {
  struct expr *expr = expr_binary(arena, EXPR_IF_THEN_ELSE, if_true->width, condition, if_true);
  expr->operand[expr->operand_count++] = if_false;
  return expr;
}

const struct expr *expr_extend(struct arena *arena, bool is_signed, unsigned width,
                               const struct expr *operand) {
  if (operand->width == width)
    return operand;
  if (operand->code == EXPR_CONST)
    return expr_const(arena, width,
                      is_signed ? (uint64_t)sign_extend(operand->value, operand->width)
                                : operand->value);
  return expr_unary(arena, is_signed ? EXPR_SIGN_EXTEND : EXPR_ZERO_EXTEND, width, operand);
}

const struct expr *expr_pair(struct arena *arena, const struct expr *low, const struct expr *high) {
  struct expr *pair = expr_binary(arena, EXPR_OTHER, 64, low, high);
  pair->value = OTHER_PAIR;
  return pair;
}

const struct expr *expr_word_of(struct arena *arena, const struct expr *pair, bool is_high) {
  struct expr *word = expr_copy(arena, expr_unary(arena, EXPR_OTHER, 64, pair));
  word->value = OTHER_LOW_WORD + is_high;
  return word;
}

const struct expr *expr_plus(struct arena *arena, const struct expr *expr, uint64_t constant) {
  if (expr->code == EXPR_PLUS && expr->operand[1]->code == EXPR_CONST)
    return expr_plus(arena, expr->operand[0], constant + expr->operand[1]->value);
  const struct expr *addend = expr_const(arena, expr->width, constant);
  return addend->value ? expr_binary(arena, EXPR_PLUS, expr->width, expr, addend) : expr;
}

const struct expr *expr_reshaped(struct arena *arena, const struct expr *memory,
                                 const struct expr *address, unsigned offset, unsigned width) {
  struct expr *part = expr_copy(arena, memory);
  part->operand[0] = expr_plus(arena, address, offset);
  part->width = (uint8_t)width;
  part->value = offset || width != memory->width ? 1 + offset : 0;
  return part;
}

struct expr *expr_copy(struct arena *arena, const struct expr *expr) {
  return ARENA_COPY(arena, expr, 1);
}

bool expr_equal(const struct expr *a, const struct expr *b) {
  if (a == b)
    return true;
  if (a->code != b->code || a->width != b->width || a->reg != b->reg || a->value != b->value ||
      a->flag_mode != b->flag_mode || a->position != b->position || a->size != b->size ||
      a->operand_count != b->operand_count)
    return false;
  for (unsigned i = 0; i < a->operand_count; i++)
    if (!expr_equal(a->operand[i], b->operand[i]))
      return false;
  return true;
}

bool expr_reads(const struct expr *expr, reg_id reg) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (expr_reads(expr->operand[i], reg))
      return true;
  return expr_location(expr) == reg && reg != NO_REGISTER;
}

bool expr_contains(const struct expr *expr, enum expr_code code) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (expr_contains(expr->operand[i], code))
      return true;
  return expr->code == code;
}

bool expr_loads(const struct expr *expr) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (expr_loads(expr->operand[i]))
      return true;
  return expr->code == EXPR_MEM && !expr_is_slot(expr);
}

const struct expr *expr_rename(struct arena *arena, const struct expr *expr, reg_id from,
                               reg_id to) {
  if (!expr_reads(expr, from))
    return expr;
  if (expr_is_slot(expr) && expr->reg == from)
    return expr_reg(arena, expr->width, to);
  struct expr *copy = expr_copy(arena, expr);
  if (copy->code == EXPR_REG)
    copy->reg = to;
  for (unsigned i = 0; i < copy->operand_count; i++)
    copy->operand[i] = expr_rename(arena, expr->operand[i], from, to);
  return copy;
}
