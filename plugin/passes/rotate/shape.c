/* The compiler knows each rotate under a few of the many expressions that mean it, which differ
 * between targets and releases. So the usual ones are offered in turn, the simplest first. What
 * the compiler has no pattern for is written as an asm, after allocation. */
#include "passes/rotate/shape.h"

#include "passes/rotate/effect.h"
#include "support/bits.h"

struct shaper {
  struct editor *editor;
  struct arena *arena;
  const struct insn *position;
  const struct step *step;
  struct step_registers registers;
  unsigned width;
  struct insn *found;
};

unsigned insn_search_cost(struct editor *editor, struct insn *insn) {
  const struct cost cost = select_assembly(&editor->selector, insn)->cost;
  return cost.instructions + cost.slots;
}

static bool is_acceptable(const struct shaper *shaper, const struct insn *insn) {
  if (!insn || insn->assembly->cost.instructions != 1)
    return false;
  for (unsigned i = 0; i < insn->write_count; i++)
    if (insn->writes[i] != shaper->registers.target &&
        live_after(shaper->position, insn->writes[i]))
      return false;
  return true;
}

static void offer(struct shaper *shaper, const struct expr *value) {
  if (shaper->found)
    return;
  struct insn *insn = editor_select_set(
      shaper->editor, expr_reg(shaper->arena, shaper->width, shaper->registers.target), value);
  if (is_acceptable(shaper, insn))
    shaper->found = insn;
}

static const struct expr *input(const struct shaper *shaper, unsigned width) {
  return expr_reg(shaper->arena, width, shaper->registers.input);
}

static const struct expr *base(const struct shaper *shaper) {
  return expr_reg(shaper->arena, shaper->width, shaper->registers.base);
}

static const struct expr *apply(const struct shaper *shaper, enum expr_code code,
                                const struct expr *value, uint64_t constant) {
  return expr_binary_constant(shaper->arena, code, value, constant);
}

static const struct expr *extended(const struct shaper *shaper, enum expr_code code,
                                   const struct expr *value) {
  return expr_unary(shaper->arena, code, shaper->width, value);
}

/* `field` is zero outside `mask`. */
static void offer_field(struct shaper *shaper, const struct expr *field, uint64_t mask) {
  const enum desc_combine combine = shaper->step->form->combine;
  if (combine == DESC_COMBINE_ZERO) {
    offer(shaper, field);
    return;
  }
  const enum expr_code code = combine_code(combine);
  const struct expr *kept =
      combine == DESC_COMBINE_INSERT ? apply(shaper, EXPR_AND, base(shaper), ~mask) : base(shaper);
  offer(shaper, expr_binary(shaper->arena, code, shaper->width, field, kept));
  if (combine == DESC_COMBINE_INSERT)
    offer(shaper, expr_binary(shaper->arena, code, shaper->width, kept, field));
}

/* `moved` equals the rotated input in the bits of `valid`, and is zero in the others. */
static void offer_moved(struct shaper *shaper, const struct expr *moved, uint64_t valid) {
  const struct step *step = shaper->step;
  valid &= low_mask(shaper->width);
  if (shaper->found || (step->mask & step->care & ~valid))
    return;
  if (!(valid & ~step->mask & step->care))
    offer_field(shaper, moved, valid);
  if (valid & ~step->mask)
    offer_field(shaper, apply(shaper, EXPR_AND, moved, step->mask & valid), step->mask & valid);
}

static void offer_rotations(struct shaper *shaper, unsigned amount) {
  const unsigned width = shaper->width;
  const uint64_t mask = shaper->step->mask & low_mask(width);
  const struct expr *value = input(shaper, width);
  if (amount) {
    offer_moved(shaper, apply(shaper, EXPR_ASHIFT, value, amount), ~low_mask(amount));
    offer_moved(shaper, apply(shaper, EXPR_LSHIFTRT, value, width - amount), low_mask(amount));
  } else {
    for (unsigned narrow = 8; narrow < width; narrow *= 2)
      if (mask == low_mask(narrow))
        offer_field(shaper, extended(shaper, EXPR_ZERO_EXTEND, input(shaper, narrow)), mask);
    offer_moved(shaper, value, UINT64_MAX);
  }
  /* GCC can print a word insert that wraps round as the doubleword one, which is wrong. */
  const bool wraps = (mask & 1) && (mask & single_bit(width - 1)) && mask != low_mask(width);
  if (!(wraps && width < shaper->editor->graph->word_width &&
        shaper->step->form->combine == DESC_COMBINE_INSERT))
    offer_moved(shaper, apply(shaper, EXPR_ROTATE, value, amount), UINT64_MAX);
}

/* A rotate of one width does for the other if no bit that matters tells them apart. */
static void offer_constant_rotate(struct shaper *shaper) {
  const struct step *step = shaper->step;
  const uint64_t used = step->mask & step->care;
  const uint64_t from_low_word = rotate_left(low_mask(32), step->amount, 64);
  if (step->form->width == shaper->width || !(used & ~from_low_word))
    offer_rotations(shaper, step->amount % shaper->width);
  else if (step->form->width == 32 && !(used & from_low_word))
    offer_rotations(shaper, step->amount + 32);
  else if (step->form->width == 32 && step->mask == low_mask(32))
    offer_field(shaper,
                extended(shaper, EXPR_ZERO_EXTEND,
                         apply(shaper, EXPR_ROTATE, input(shaper, 32), step->amount)),
                step->mask);
}

static void offer_sign(struct shaper *shaper) {
  const struct step *step = shaper->step;
  if (step->amount > shaper->width || (step->amount == shaper->width && step->shift >= 0))
    return;
  const struct expr *value = input(shaper, step->amount);
  if (step->shift < 0)
    value = apply(shaper, EXPR_ASHIFTRT, value, -step->shift);
  if (step->amount < shaper->width)
    value = extended(shaper, EXPR_SIGN_EXTEND, value);
  offer(shaper, step->shift > 0 ? apply(shaper, EXPR_ASHIFT, value, step->shift) : value);
}

static void offer_step(struct shaper *shaper) {
  const struct step *step = shaper->step;
  const struct expr *value = input(shaper, shaper->width);
  if (step->kind == STEP_SOURCE) {
    offer(shaper, value);
  } else if (step->kind == STEP_SIGN) {
    offer_sign(shaper);
  } else if (step->kind == STEP_IMMEDIATE) {
    offer(shaper, apply(shaper, step->code, value, step->mask));
  } else if (step->kind == STEP_LOGIC) {
    offer(shaper, expr_binary(shaper->arena, step->code, shaper->width, base(shaper), value));
  } else if (step->form->combine != DESC_COMBINE_AND) {
    offer_constant_rotate(shaper);
  }
}

/* Of the form's instructions, the cheapest; and of equals, the one that clobbers least. */
static struct insn *select_asm(const struct shaper *shaper) {
  const struct step *step = shaper->step;
  struct insn *best = NULL;
  for (unsigned i = 0; i < step->form->spelling_count; i++) {
    const struct spelling spelling = step->form->spellings[i];
    struct desc_inputs operands = {0};
    operands.operands[spelling.meaning->destination] = shaper->registers.target;
    operands.operands[spelling.meaning->a.operand] = shaper->registers.input;
    struct effect effect;
    if (!spelling_encode(spelling, step->amount, step->mask, &operands) ||
        !rotate_effect(shaper->arena, spelling.insn, &operands, shaper->editor->graph->word_width,
                       &effect))
      continue;
    struct insn *insn =
        select_described(&shaper->editor->selector, spelling.insn, &operands, effect);
    if (is_acceptable(shaper, insn) &&
        (!best || insn->assembly->cost.slots + insn->write_count <
                      best->assembly->cost.slots + best->write_count))
      best = insn;
  }
  return best;
}

struct insn *select_step(struct editor *editor, const struct insn *position,
                         const struct step *step, struct step_registers registers,
                         unsigned preferred_width) {
  struct shaper shaper = {editor, editor->graph->arena, position, step, registers, 0, NULL};
  const unsigned widths[] = {preferred_width > 32 ? 64 : 32, preferred_width > 32 ? 32 : 64};
  for (unsigned i = 0; i < COUNT_OF(widths) && !shaper.found; i++) {
    shaper.width = widths[i];
    if (shaper.width <= editor->graph->word_width && !(step->care & ~low_mask(shaper.width)))
      offer_step(&shaper);
  }
  const bool may_be_asm =
      editor->graph->stage == STAGE_LATE && step->kind == STEP_ROTATE &&
      (step->form->combine == DESC_COMBINE_ZERO || registers.base == registers.target);
  return shaper.found || !may_be_asm ? shaper.found : select_asm(&shaper);
}
