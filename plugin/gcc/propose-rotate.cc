#include "gcc/propose-rotate.h"

#include "gcc/lower.h"

extern "C" {
#include "passes/rotate/effect.h"
}

static std::string line_of(const lifted_function &function, const desc_insn *record,
                           const desc_inputs *operands) {
  std::string line = record->mnemonic;
  for (unsigned i = 0; i < record->operand_count; i++) {
    const uint64_t operand = operands->operands[i];
    line += i ? ',' : ' ';
    line += record->operands[i].type->kind == DESC_REGISTER ? reg_names[function.regno_of[operand]]
                                                            : std::to_string(operand);
  }
  return line;
}

/* Any flag mode covers the whole register. */
static effect flags_clobber(lifted_function &function) {
  const reg_id flags = lift_register(function, family_result_flags());
  return {EFFECT_CLOBBER, expr_flags(function.graph->arena, 1, flags), nullptr, false};
}

insn *propose_rotate(host *base, const desc_insn *record, const desc_inputs *operands) {
  lifted_function &function = lifted_function::of(base);
  effect effects[] = {{}, flags_clobber(function)};
  if (!target_has_rotate(record) || effects[1].target->reg == NO_REGISTER ||
      !rotate_effect(function.graph->arena, record, operands, function.graph->word_width, effects))
    return nullptr;
  return propose_asm(function, line_of(function, record, operands).c_str(), effects,
                     record->flags.kind == DESC_FLAGS_UNTOUCHED ? 1 : 2);
}
