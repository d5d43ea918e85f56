#include "passes/rotate/effect.h"

#include "passes/rotate/form.h"
#include "support/bits.h"

static const struct desc_meaning *meaning_of(const struct desc_insn *insn,
                                             const struct desc_inputs *operands) {
  for (unsigned i = 0; i < insn->operand_count; i++)
    if (insn->operands[i].type->kind > DESC_IMMEDIATE)
      return NULL;
  const struct desc_meaning *meaning = insn->meaning;
  while (meaning && meaning->when.mask &&
         (operands->operands[meaning->when.operand] & meaning->when.mask) != meaning->when.value)
    meaning = meaning->next;
  const bool is_rotate = meaning && meaning->operation == DESC_OP_ROTATE &&
                         meaning->written == UINT64_MAX && meaning->b.operand >= 0;
  return is_rotate ? meaning : NULL;
}

static const struct expr *in_both_halves(struct arena *arena, const struct expr *word) {
  const struct expr *low = expr_unary(arena, EXPR_ZERO_EXTEND, 64, word);
  return expr_binary(arena, EXPR_IOR, 64, low, expr_binary_constant(arena, EXPR_ASHIFT, low, 32));
}

bool rotate_effect(struct arena *arena, const struct desc_insn *insn,
                   const struct desc_inputs *operands, unsigned word_width, struct effect *effect) {
  const struct desc_meaning *meaning = meaning_of(insn, operands);
  if (!meaning || meaning->width > word_width)
    return false;
  const uint64_t mask = desc_mask(desc_term_value(&meaning->begin, operands) & 63,
                                  desc_term_value(&meaning->end, operands) & 63);
  const struct expr *target = expr_reg(arena, word_width, operands->operands[meaning->destination]);
  const struct expr *count =
      insn->operands[meaning->b.operand].type->kind == DESC_REGISTER
          ? expr_reg(arena, 32, operands->operands[meaning->b.operand])
          : expr_const(arena, 32, desc_term_value(&meaning->b, operands) % meaning->width);
  const struct expr *value =
      expr_binary(arena, EXPR_ROTATE, meaning->width,
                  expr_reg(arena, meaning->width, operands->operands[meaning->a.operand]), count);
  if (meaning->width < word_width)
    value = in_both_halves(arena, value);

  value = meaning->combine == DESC_COMBINE_AND ? expr_binary_constant(arena, EXPR_IOR, value, ~mask)
                                               : expr_binary_constant(arena, EXPR_AND, value, mask);
  const struct expr *kept = meaning->combine == DESC_COMBINE_INSERT
                                ? expr_binary_constant(arena, EXPR_AND, target, ~mask)
                                : target;
  if (meaning->combine != DESC_COMBINE_ZERO)
    value = expr_binary(arena, combine_code(meaning->combine), word_width, value, kept);
  *effect = (struct effect){EFFECT_SET, target, value, false};
  return true;
}
