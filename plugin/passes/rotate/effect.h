/* What a rotate instruction does, from its description and the operands that are printed. */
#ifndef ISAOPT_PASSES_ROTATE_EFFECT_H
#define ISAOPT_PASSES_ROTATE_EFFECT_H

#include "desc/desc.h"
#include "ir/graph.h"

static inline const struct expr *expr_binary_constant(struct arena *arena, enum expr_code code,
                                                      const struct expr *value, uint64_t constant) {
  return expr_binary(arena, code, value->width, value, expr_const(arena, value->width, constant));
}

/* `operands` holds register ids and immediates. False unless the instruction, with just those
 * kinds of operand, is a rotate that sets the whole register. */
bool rotate_effect(struct arena *arena, const struct desc_insn *insn,
                   const struct desc_inputs *operands, unsigned word_width, struct effect *effect);

#endif
