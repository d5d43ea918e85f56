/* Names what selection depends on, so that its answers can be remembered: an insn's effects, less
 * which register of a class each is and which offset of a size. */
#include "select/assembly.h"

#include "support/bits.h"

enum { SHAPE_REGISTERS = 12, ALIGNMENT_BITS = 4 };

struct shape {
  const struct graph *graph;
  reg_id registers[SHAPE_REGISTERS];
  unsigned register_count;
  bool is_unique;
};

static inline uint64_t register_word(struct shape *shape, reg_id reg) {
  const struct register_info *info = &shape->graph->registers[reg];
  const unsigned index = register_index(shape->registers, shape->register_count, reg);
  if (index == SHAPE_REGISTERS)
    shape->is_unique = true;
  else if (index == shape->register_count)
    shape->registers[shape->register_count++] = reg;
  const uint64_t identity = info->kind == REGISTER_FIXED ? reg : 0;
  return identity << 32 | index << 24 | info->kind << 16 | info->allocation_class << 8 |
         info->width;
}

static uint64_t offset_word(const struct expr *expr) {
  const int64_t offset = sign_extend(expr->value, expr->width);
  return (offset < 0) << 16 | bit_length((uint64_t)(offset < 0 ? ~offset : offset)) << 8 |
         trailing_zeros(expr->value | single_bit(ALIGNMENT_BITS));
}

static uint64_t add_operator(struct shape *shape, uint64_t hash, const struct expr *expr,
                             bool in_address);

static inline uint64_t add_expr(struct shape *shape, uint64_t hash, const struct expr *expr,
                                bool in_address) {
  hash = hash_word(hash, expr->code << 16 | expr->width << 8 | expr->flag_mode);
  if (expr->code == EXPR_REG)
    return hash_word(hash, register_word(shape, expr->reg));
  if (expr->code == EXPR_CONST)
    return hash_word(hash, in_address ? offset_word(expr) : expr->value);
  return add_operator(shape, hash, expr, in_address || expr->code == EXPR_MEM);
}

static uint64_t add_operator(struct shape *shape, uint64_t hash, const struct expr *expr,
                             bool in_address) {
  shape->is_unique |= !expr->operand_count || expr_is_reshaped(expr);
  hash = expr_is_slot(expr) ? hash_word(hash, register_word(shape, expr->reg)) : hash;
  hash = hash_word(hash, (expr->code == EXPR_OTHER ? expr->value << 16 : 0) | expr->position << 8 |
                             expr->size);
  for (unsigned i = 0; i < expr->operand_count; i++)
    hash = add_expr(shape, hash, expr->operand[i], in_address);
  return hash;
}

uint64_t shape_of(const struct graph *graph, uint64_t seed, const struct effect *effects,
                  unsigned count) {
  struct shape shape = {.graph = graph};
  uint64_t hash = hash_word(UINT64_MAX, seed << 1 | graph->stage);
  for (const struct effect *effect = effects; effect < effects + count; effect++) {
    hash = hash_word(hash, effect->kind << 1 | effect->implied);
    hash = effect->kind == EFFECT_BRANCH
               ? hash_word(hash, effect->target->size) /* A label, or a return. */
               : add_expr(&shape, hash, effect->target, false);
    if (effect->kind != EFFECT_CLOBBER)
      hash = add_expr(&shape, hash, effect->value, false);
  }
  return shape.is_unique ? 0 : hash;
}
