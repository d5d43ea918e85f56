/* Copies one pattern into effects and expressions, operator for operator. Whatever does not fit
 * the rules of ir/expr.h exactly makes the whole insn opaque. */
#ifndef ISAOPT_GCC_PATTERN_LIFTER_H
#define ISAOPT_GCC_PATTERN_LIFTER_H

#include "gcc/lifted.h"
#include "gcc/operators.h"

inline expr_code operator_of(rtx_code code) {
  switch (code) {
#define LIFT(name)                                                                                 \
  case name:                                                                                       \
    return EXPR_##name;
    SHARED_OPERATORS(LIFT)
#undef LIFT
  default:
    return EXPR_OTHER;
  }
}

/* 0 unless it is an integer mode of at most 64 bits. */
inline unsigned width_of(machine_mode mode) {
  return GET_MODE_CLASS(mode) == MODE_INT && GET_MODE_UNIT_BITSIZE(mode) <= 64
             ? GET_MODE_UNIT_BITSIZE(mode)
             : 0;
}

inline bool is_pseudo(const_rtx x) { return REG_P(x) && !HARD_REGISTER_P(x); }

inline bool is_pair(const_rtx x) { return is_pseudo(x) && is_two_words(GET_MODE(x)); }

inline bool is_pair_in_memory(const_rtx x) {
  return !reload_completed && MEM_P(x) && is_two_words(GET_MODE(x));
}

inline bool is_word_of_pair(const_rtx x) {
  return SUBREG_P(x) && GET_MODE(x) == DImode && is_pair(SUBREG_REG(x));
}

/* GCC makes these of a few adjacent bytes. */
inline bool is_short_vector(machine_mode mode) {
  return !reload_completed && GET_MODE_CLASS(mode) == MODE_VECTOR_INT &&
         known_le(GET_MODE_SIZE(mode), 8);
}

/* A part that cannot be lifted gives null, or false. */
class pattern_lifter {
public:
  explicit pattern_lifter(lifted_function &function)
      : function(function), memory(function.graph->arena) {}

  insn *lift(rtx pattern);

private:
  lifted_function &function;
  arena *memory;
  effect effects[INSN_MAX_EFFECTS];
  unsigned count = 0, traits = 0;
  bool understood = true, has_set = false, is_move = false, in_address = false;
  auto_vec<reg_id, 2> fixed_reads; /* By symbols, whose expressions do not show them. */

  /* lift-pattern.cc */
  bool has_moving_parts(const_rtx x);
  expr *node(expr_code code, unsigned width);
  static const expr *with(expr *parent, const expr *operand);
  bool add(effect_kind kind, const expr *target, const expr *value, bool implied = false);
  const expr *reg(rtx x);
  const expr *updating_address(rtx address, machine_mode accessed);
  const expr *mem(rtx x);
  const expr *mem(rtx x, unsigned width);
  const expr *load(rtx x);
  const expr *symbol(rtx x, unsigned width);
  const expr *other(rtx x, unsigned width);
  const expr *extract(expr_code code, rtx x, const expr *source);
  const expr *relation(expr *made, rtx x);
  const expr *condition(rtx x);
  const expr *any_integer(rtx x, unsigned width_if_constant);
  const expr *resized(expr_code code, rtx operand, unsigned width);
  const expr *operation(rtx x, unsigned width);
  const expr *integer(rtx x, unsigned width);
  const expr *flags(rtx x, const expr *target);
  bool branch(rtx choice);
  bool insertion(rtx field, rtx source);
  const expr *bytes(rtx x, unsigned offset, unsigned size);
  bool block_operation(rtx pattern);
  bool store_under_mask(rtx field, rtx source);
  bool element(rtx x);

  /* lift-pairs.cc */
  const expr *token(rtx pair);
  const expr *word_of(rtx x, bool is_high);
  const expr *part_of_pair(rtx x, unsigned width);
  const expr *counted_pair(rtx x);
  const expr *pair(rtx x);
  bool store_pair(rtx destination, rtx source);
  bool spill_pair(rtx destination, rtx source);
  bool set_word_of_pair(rtx destination, rtx source);

  /* lift-vectors.cc */
  const expr *packed(rtx x);
  const expr *lane(rtx x, machine_mode mode);
};

#endif
