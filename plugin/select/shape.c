#include "select/shape.h"

#include "support/bits.h"

enum { SHAPE_REGISTERS = 12, ALIGNMENT_BITS = 4 };

struct shape {
  const struct graph *graph;
  uint64_t hash;
  reg_id registers[SHAPE_REGISTERS];
  unsigned register_count;
  bool is_unique;
};

static void add_word(struct shape *shape, uint64_t word) {
  const uint64_t mixed = (shape->hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  shape->hash = mixed ^ mixed >> 29;
}

static void add_register(struct shape *shape, reg_id reg) {
  const struct register_info *info = &shape->graph->registers[reg];
  const unsigned index = register_index(shape->registers, shape->register_count, reg);
  shape->is_unique |= index == SHAPE_REGISTERS;
  if (index == shape->register_count && !shape->is_unique)
    shape->registers[shape->register_count++] = reg;
  const uint64_t identity = info->kind == REGISTER_FIXED ? reg : 0;
  add_word(shape, identity << 32 | index << 24 | info->kind << 16 | info->allocation_class << 8 |
                      info->width);
}

static void add_expr(struct shape *shape, const struct expr *expr, bool in_address) {
  add_word(shape, (uint64_t)expr->code << 32 | (unsigned)expr->width << 24 | expr->flag_mode << 16 |
                      expr->position << 8 | expr->size);
  if (expr->code == EXPR_REG) {
    add_register(shape, expr->reg);
  } else if (expr->code == EXPR_CONST && in_address) {
    const int64_t offset = sign_extend(expr->value, expr->width);
    add_word(shape, (offset < 0) << 16 |
                        bit_length((uint64_t)(offset < 0 ? ~offset : offset)) << 8 |
                        trailing_zeros(expr->value | single_bit(ALIGNMENT_BITS)));
  } else if (expr->code == EXPR_CONST || expr->code == EXPR_OTHER) {
    shape->is_unique |= expr->code == EXPR_OTHER && !expr->operand_count;
    add_word(shape, expr->value);
  }
  for (unsigned i = 0; i < expr->operand_count; i++)
    add_expr(shape, expr->operand[i], in_address || expr->code == EXPR_MEM);
}

uint64_t shape_of(const struct graph *graph, uint64_t seed, const struct effect *effects,
                  unsigned count) {
  struct shape shape = {.graph = graph};
  add_word(&shape, seed << 1 | graph->stage);
  for (const struct effect *effect = effects; effect < effects + count; effect++) {
    add_word(&shape, effect->kind << 1 | effect->implied);
    if (effect->kind == EFFECT_BRANCH)
      add_word(&shape, effect->target->size); /* A label, or a return. */
    else
      add_expr(&shape, effect->target, false);
    if (effect->kind != EFFECT_CLOBBER)
      add_expr(&shape, effect->value, false);
  }
  return shape.is_unique ? 0 : shape.hash;
}
