/* Flags from instructions whose patterns in GCC do not mention them, such as cntlzd. and risbg. */
#include "gcc/flag-forms.h"

#include "gcc/identify.h"
#include "gcc/lower.h"

reg_id new_flags_pseudo(host *base, unsigned flag_mode) {
  return lift_register(lifted_function::of(base),
                       REGNO(gen_reg_rtx(family_machine_mode(flag_mode))));
}

/* Where a sum or a difference overflows, its flags are those of no known number. */
static const expr *unless_overflowing(arena *memory, const expr *result) {
  const unsigned width = result->width;
  const expr *first = result->operand[0];
  const expr *second = result->operand[1];
  const expr *overflow = expr_binary(
      memory, EXPR_AND, width, expr_binary(memory, EXPR_XOR, width, first, result),
      expr_binary(memory, EXPR_XOR, width, second, result->code == EXPR_PLUS ? result : first));
  expr *unknown = ARENA_NEW(memory, expr, 1);
  unknown->code = EXPR_OTHER;
  unknown->width = width;
  unknown->value = SCRATCH;
  unknown->origin = gen_rtx_SCRATCH(word_mode);
  return expr_choice(memory,
                     expr_binary(memory, EXPR_LT, 1, overflow, expr_const(memory, width, 0)),
                     unknown, result);
}

static unsigned mode_of_flags(desc_flags flags, bool in_range) {
  const bool is_ordered = flags.kind == DESC_FLAGS_RESULT_SIGN ||
                          (flags.kind == DESC_FLAGS_RESULT_OVERFLOW && in_range);
  return is_ordered || flags.kind == DESC_FLAGS_RESULT_ZERO
             ? family_result_mode(flags.width, is_ordered)
             : 0;
}

/* The instruction spelled out, since an alias of one twin need not have a twin itself. */
static std::string twin_text(const desc_insn *twin, const identity &plain) {
  const desc_match &match = plain.instructions[0];
  std::string text = twin->mnemonic;
  for (unsigned i = 0; i < twin->operand_count; i++) {
    if (!(match.known & single_bit(i)))
      return "";
    text += (i ? "," : " ") + std::to_string(match.values[i]);
    if (twin->operands[i].type->kind == DESC_ADDRESS && match.base >= 0)
      text += "(" + std::to_string(match.base) + ")";
  }
  return match.index < 0 ? text : "";
}

insn *propose_flagged(host *base, const insn *plain, const expr *flags, bool in_range) {
  lifted_function &function = lifted_function::of(base);
  const effect *set = insn_single_set(plain);
  if (!reload_completed || function.regno_of[flags->reg] != family_result_flags() ||
      expr_contains(set->value, EXPR_MEM) || expr_contains(set->value, EXPR_OTHER))
    return nullptr;
  const identity found = identify(function.context, rtl_of(plain));
  const desc_insn *twin =
      found.kind == IDENTITY_KNOWN && found.count == 1
          ? family_flagged_twin(function.context.desc, found.instructions[0].insn)
          : nullptr;
  if (!twin || twin->flags.width != set->target->width ||
      mode_of_flags(twin->flags, in_range) != flags->flag_mode ||
      twin->operand_count != found.instructions[0].insn->operand_count)
    return nullptr;
  arena *memory = function.graph->arena;
  const expr *judged = twin->flags.kind == DESC_FLAGS_RESULT_OVERFLOW
                           ? unless_overflowing(memory, set->value)
                           : set->value;
  effect effects[INSN_MAX_EFFECTS + 1] = {
      {EFFECT_SET, flags,
       expr_compare(memory, flags->flag_mode, judged, expr_const(memory, judged->width, 0)),
       false}};
  unsigned count = 1;
  for (unsigned i = 0; i < plain->effect_count; i++)
    if (plain->effects[i].target->reg != flags->reg)
      effects[count++] = plain->effects[i];
  const std::string text = twin_text(twin, found);
  return text.empty() || count > INSN_MAX_EFFECTS
             ? nullptr
             : propose_asm(function, text.c_str(), effects, count);
}
