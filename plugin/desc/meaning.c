#include "desc/meaning.h"

#include "support/bits.h"

uint64_t desc_term_value(const struct desc_term *term, const struct desc_inputs *inputs) {
  if (term->operand == DESC_NO_OPERAND)
    return (uint64_t)term->constant;
  const uint64_t whole =
      term->operand == DESC_MEMORY ? inputs->memory : inputs->operands[term->operand];
  const uint64_t value =
      term->is_signed ? (uint64_t)sign_extend(whole, term->bits) : whole & low_mask(term->bits);
  return (uint64_t)term->constant + (uint64_t)term->scale * value;
}

uint64_t desc_mask(unsigned begin, unsigned end) {
  const uint64_t from_begin = UINT64_MAX >> (begin & 63);
  const uint64_t to_end = UINT64_MAX << (63 - (end & 63));
  return (begin & 63) <= (end & 63) ? from_begin & to_end : from_begin | to_end;
}

/* One evaluation: the sources, cut to the width where it applies, and what came of them. */
struct work {
  uint64_t a, b, old;
  uint64_t result;
  uint64_t selected; /* The bits that DESC_FLAGS_SELECTED_ZERO judges. */
};

static void rotate(const struct desc_meaning *meaning, const struct desc_inputs *inputs,
                   struct work *work) {
  uint64_t rotated = rotate_left(work->a, work->b % meaning->width, meaning->width);
  if (meaning->width == 32)
    rotated |= rotated << 32;
  const uint64_t mask = desc_mask(desc_term_value(&meaning->begin, inputs) & 63,
                                  desc_term_value(&meaning->end, inputs) & 63);
  const uint64_t inside[] = {
      [DESC_COMBINE_ZERO] = rotated,
      [DESC_COMBINE_INSERT] = rotated,
      [DESC_COMBINE_OR] = work->old | rotated,
      [DESC_COMBINE_XOR] = work->old ^ rotated,
      [DESC_COMBINE_AND] = work->old & rotated,
  };
  const uint64_t outside = meaning->combine == DESC_COMBINE_ZERO ? 0 : work->old;
  work->result = (inside[meaning->combine] & mask) | (outside & ~mask);
  work->selected = mask;
}

static uint64_t shift_right_signed(uint64_t value, uint64_t count, unsigned width) {
  return (uint64_t)(sign_extend(value, width) >> (count < width ? count : width - 1));
}

static uint64_t operate(enum desc_operation operation, uint64_t a, uint64_t b, unsigned width) {
  switch (operation) {
  case DESC_OP_SHIFT_LEFT:
    return b < width ? a << b : 0;
  case DESC_OP_SHIFT_RIGHT:
    return b < width ? a >> b : 0;
  case DESC_OP_SHIFT_RIGHT_SIGNED:
    return shift_right_signed(a, b, width);
  case DESC_OP_AND:
    return a & b;
  case DESC_OP_OR:
    return a | b;
  case DESC_OP_XOR:
    return a ^ b;
  case DESC_OP_AND_NOT:
    return a & ~b;
  case DESC_OP_OR_NOT:
    return a | ~b;
  case DESC_OP_NAND:
    return ~(a & b);
  case DESC_OP_NOR:
    return ~(a | b);
  case DESC_OP_XNOR:
    return ~(a ^ b);
  case DESC_OP_ADD:
    return a + b;
  case DESC_OP_SUBTRACT:
    return a - b;
  case DESC_OP_MULTIPLY:
    return a * b;
  default:
    return a;
  }
}

/* For a subtraction, that there is no borrow; for a shift, that a negative value lost ones. */
static int carry_of(const struct desc_meaning *meaning, const struct work *work) {
  switch (meaning->operation) {
  case DESC_OP_ADD:
    return work->result < work->a;
  case DESC_OP_SUBTRACT:
    return work->a >= work->b;
  case DESC_OP_SHIFT_RIGHT_SIGNED:
    return sign_extend(work->a, meaning->width) < 0 &&
           (work->a & low_mask(work->b < 64 ? work->b : 64));
  default:
    return -1;
  }
}

static bool overflows(const struct desc_meaning *meaning, const struct work *work) {
  const int64_t a = sign_extend(work->a, meaning->width);
  const int64_t b = sign_extend(work->b, meaning->width);
  int64_t exact = 0;
  bool wraps = false;
  if (meaning->operation == DESC_OP_ADD)
    wraps = __builtin_add_overflow(a, b, &exact);
  else if (meaning->operation == DESC_OP_SUBTRACT)
    wraps = __builtin_sub_overflow(a, b, &exact);
  else if (meaning->operation == DESC_OP_MULTIPLY)
    wraps = __builtin_mul_overflow(a, b, &exact);
  return wraps || exact != sign_extend((uint64_t)exact, meaning->width);
}

static int order(bool is_low, bool is_high) { return is_low + 2 * is_high; }

static int test_mask(uint64_t value, uint64_t mask, bool tells_leftmost) {
  if (!(value & mask))
    return 0;
  if ((value & mask) == mask)
    return 3;
  return tells_leftmost && bit_length(value & mask) == bit_length(mask) ? 2 : 1;
}

static int condition_of(struct desc_flags flags, const struct desc_meaning *meaning,
                        const struct work *work) {
  if (flags.kind == DESC_FLAGS_UNTOUCHED || flags.kind == DESC_FLAGS_UNKNOWN)
    return -1;
  const int64_t result = sign_extend(work->result, flags.width);
  const int64_t a = sign_extend(work->a, flags.width);
  const int64_t b = sign_extend(work->b, flags.width);
  switch (flags.kind) {
  case DESC_FLAGS_COMPARE_SIGNED:
    return order((a < b), (a > b));
  case DESC_FLAGS_COMPARE_UNSIGNED: /* Extending both signs keeps the unsigned order. */
    return order(((uint64_t)a < (uint64_t)b), ((uint64_t)a > (uint64_t)b));
  case DESC_FLAGS_RESULT_OVERFLOW:
    return overflows(meaning, work) ? 3 : order((result < 0), (result > 0));
  case DESC_FLAGS_RESULT_SIGN:
    return order((result < 0), (result > 0));
  case DESC_FLAGS_RESULT_ZERO:
    return result != 0;
  case DESC_FLAGS_SELECTED_ZERO:
    return (work->result & work->selected) != 0;
  case DESC_FLAGS_LOGICAL_ADD:
  case DESC_FLAGS_LOGICAL_SUBTRACT:
    return carry_of(meaning, work) < 0 ? -1 : 2 * carry_of(meaning, work) + (result != 0);
  default:
    return test_mask(work->a, work->b, flags.kind == DESC_FLAGS_TEST_MASK);
  }
}

bool desc_evaluate(const struct desc_insn *insn, const struct desc_inputs *inputs,
                   struct desc_outputs *outputs) {
  const struct desc_meaning *meaning = insn->meaning;
  while (meaning &&
         (inputs->operands[meaning->when.operand] & meaning->when.mask) != meaning->when.value)
    meaning = meaning->next;
  if (!meaning || (meaning->operation >= DESC_OP_TRUNCATE && meaning->operation <= DESC_OP_RESIZE))
    return false;
  const uint64_t within = low_mask(meaning->width);
  struct work work = {
      .a = desc_term_value(&meaning->a, inputs) & within,
      .b = desc_term_value(&meaning->b, inputs) & within,
      .old = meaning->destination >= 0 ? inputs->operands[meaning->destination] : 0,
      .selected = meaning->written,
  };
  if (meaning->operation == DESC_OP_ROTATE)
    rotate(meaning, inputs, &work);
  else
    work.result = operate(meaning->operation, work.a, work.b, meaning->width) & within;
  const uint64_t written = meaning->destination >= 0 ? meaning->written : 0;
  *outputs = (struct desc_outputs){
      .value = (work.result & written) | (work.old & ~written),
      .condition = condition_of(insn->flags, meaning, &work),
      .carry = insn->properties & DESC_SETS_CARRY ? carry_of(meaning, &work) : -1,
  };
  return true;
}
