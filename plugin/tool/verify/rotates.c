/* Every amount and mask of every rotate form, wrap-around included: the operands that are encoded,
 * as the description evaluates them and as an asm's effect states them, against exact arithmetic.
 */
#include "passes/rotate/effect.h"
#include "passes/rotate/form.h"
#include "support/arena.h"
#include "support/bits.h"
#include "tool/verify/exact.h"
#include "tool/verify/verify.h"

#include <inttypes.h>

enum { BASE, INPUT, REGISTERS };

struct rotation {
  const struct form *form;
  unsigned amount, low, high;
  uint64_t registers[REGISTERS];
};

static uint64_t exact_rotation(const struct rotation *rotation) {
  const unsigned width = rotation->form->width;
  const enum desc_combine combine = rotation->form->combine;
  mpz_t input;
  mpz_t result;
  mpz_init_set_ui(input, rotation->registers[INPUT]);
  mpz_init_set_ui(result, combine == DESC_COMBINE_ZERO ? 0 : rotation->registers[BASE]);
  unsigned bit = rotation->low + 63;
  do {
    bit = (bit + 1) % 64;
    const bool moved = mpz_tstbit(input, (bit + 64 - rotation->amount) % width);
    const bool old = mpz_tstbit(result, bit);
    const bool values[] = {[DESC_COMBINE_ZERO] = moved,
                           [DESC_COMBINE_INSERT] = moved,
                           [DESC_COMBINE_OR] = moved || old,
                           [DESC_COMBINE_XOR] = moved != old,
                           [DESC_COMBINE_AND] = moved && old};
    if (values[combine] != old)
      mpz_combit(result, bit);
  } while (bit != rotation->high);
  const uint64_t value = mpz_get_ui(result);
  mpz_clears(input, result, NULL);
  return value;
}

static uint64_t value_of(const struct expr *expr, const uint64_t *registers) {
  if (expr->code == EXPR_REG)
    return registers[expr->reg] & low_mask(expr->width);
  uint64_t operands[EXPR_MAX_OPERANDS] = {0};
  for (unsigned i = 0; i < expr->operand_count; i++)
    operands[i] = value_of(expr->operand[i], registers);
  uint64_t result = expr->value;
  if (expr->code != EXPR_CONST)
    exact_result(expr, operands, &result);
  return result;
}

static bool gives(struct arena *arena, struct spelling spelling, const struct rotation *rotation,
                  uint64_t wanted) {
  const struct desc_meaning *meaning = spelling.meaning;
  struct desc_inputs operands = {0};
  operands.operands[meaning->destination] = BASE;
  operands.operands[meaning->a.operand] = INPUT;
  if (!spelling_encode(spelling, rotation->amount, run_between(rotation->low, rotation->high),
                       &operands))
    return false;
  struct effect effect;
  if (rotate_effect(arena, spelling.insn, &operands, 64, &effect) &&
      value_of(effect.value, rotation->registers) != wanted)
    return false;
  operands.operands[meaning->destination] = rotation->registers[BASE];
  operands.operands[meaning->a.operand] = rotation->registers[INPUT];
  struct desc_outputs outputs;
  return desc_evaluate(spelling.insn, &operands, &outputs) &&
         !((outputs.value ^ wanted) & rotation->form->defined);
}

static void verify_mask(struct verifier *verifier, struct arena *arena, struct rotation rotation) {
  const struct form *form = rotation.form;
  const uint64_t mask = run_between(rotation.low, rotation.high);
  for (unsigned i = 0; i < COUNT_OF(rotation.registers); i++)
    rotation.registers[i] = gmp_urandomb_ui(verifier->random, 64);
  const uint64_t wanted = exact_rotation(&rotation);
  const bool is_found = form_fit(form, rotation.amount, mask, mask) == mask;
  for (unsigned i = 0; i < form->spelling_count; i++)
    verify_that(verifier, is_found && gives(arena, form->spellings[i], &rotation, wanted),
                "%s by %u under mask %#" PRIx64, form->spellings[i].insn->mnemonic, rotation.amount,
                mask);
}

static void verify_amount(struct verifier *verifier, const struct form *form, unsigned amount) {
  struct arena *arena = arena_create();
  for (uint64_t lows = form->low_is_amount ? single_bit(amount) : form->lows; lows;
       lows &= lows - 1)
    for (uint64_t highs = form->highs; highs; highs &= highs - 1)
      verify_mask(
          verifier, arena,
          (struct rotation){form, amount, trailing_zeros(lows), trailing_zeros(highs), {0}});
  arena_destroy(arena);
}

static void verify_isa(struct verifier *verifier, const char *isa) {
  struct desc_error error;
  struct desc *desc = desc_load(&(struct desc_request){.isa = isa}, &error);
  struct forms forms = {.count = 0};
  if (desc)
    forms_read(&forms, desc, 64);
  verify_that(verifier, forms.count, "%s offers rotates", isa);
  /* A quick run takes every mask, but only some amounts. */
  const unsigned stride = verifier->exhaustive_width < 4 ? 31 : 1;
  for (const struct form *form = forms.items; form < forms.items + forms.count; form++)
    for (unsigned amount = 0; amount < form->width; amount += stride)
      if (form->amounts & single_bit(amount))
        verify_amount(verifier, form, amount);
  desc_free(desc);
}

void verify_rotates(struct verifier *verifier) {
  verify_isa(verifier, "power");
  verify_isa(verifier, "z");
}
