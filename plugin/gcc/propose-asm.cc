/* Writes an instruction that GCC has no pattern for as an asm that states all that it does. */
#include "gcc/identify.h"
#include "gcc/insn-printer.h"
#include "gcc/lower.h"

static const char *as_template(const char *text) {
  std::string escaped;
  for (; *text; text++)
    escaped.append(*text == '%' ? 2 : 1, *text);
  return ggc_strdup(escaped.c_str());
}

static void collect_inputs(lifted_function &function, const expr *value, vec<rtx> &inputs) {
  if (value->code == EXPR_REG || value->code == EXPR_MEM)
    inputs.safe_push(lower_expr(function, value));
  else
    for (unsigned i = 0; i < value->operand_count; i++)
      collect_inputs(function, value->operand[i], inputs);
}

/* The text names its registers, so the operands only tell GCC of them, and take any place. */
static rtx asm_pattern(lifted_function &function, const char *text, const insn *lifted) {
  auto_vec<rtx, 8> inputs;
  auto_vec<rtx, 8> constraints;
  for (unsigned i = 0; i < lifted->effect_count; i++)
    if (lifted->effects[i].kind == EFFECT_SET)
      collect_inputs(function, lifted->effects[i].value, inputs);
  for (rtx input : inputs) {
    if (!input)
      return NULL_RTX;
    constraints.safe_push(gen_rtx_ASM_INPUT_loc(GET_MODE(input), "X", OWN_ASM_LOCATION));
  }
  rtvec operands = rtvec_alloc(inputs.length());
  rtvec operand_constraints = rtvec_alloc(inputs.length());
  std::copy(inputs.begin(), inputs.end(), operands->elem);
  std::copy(constraints.begin(), constraints.end(), operand_constraints->elem);
  rtvec labels = rtvec_alloc(0);

  auto_vec<rtx, INSN_MAX_EFFECTS> elements;
  for (const effect_kind kind : {EFFECT_SET, EFFECT_CLOBBER}) {
    for (unsigned i = 0; i < lifted->effect_count; i++) {
      if (lifted->effects[i].kind != kind)
        continue;
      rtx target = lower_expr(function, lifted->effects[i].target);
      if (!target)
        return NULL_RTX;
      elements.quick_push(
          kind == EFFECT_CLOBBER
              ? gen_rtx_CLOBBER(VOIDmode, target)
              : gen_rtx_SET(target, gen_rtx_ASM_OPERANDS(
                                        GET_MODE(target), text, "=X", elements.length(), operands,
                                        operand_constraints, labels, OWN_ASM_LOCATION)));
    }
  }
  return elements.length() == 1
             ? elements[0]
             : gen_rtx_PARALLEL(VOIDmode, gen_rtvec_v(elements.length(), elements.address()));
}

insn *propose_asm(lifted_function &function, const char *text, const effect *effects,
                  unsigned count) {
  if (function.graph->stage != STAGE_LATE)
    return nullptr;
  insn *lifted = insn_create(function.graph, effects, count);
  rtx pattern = asm_pattern(function, as_template(text), lifted);
  if (!pattern)
    return nullptr;
  lifted->origin = make_carrier(pattern);
  return price_by_description(function, lifted) ? lifted : nullptr;
}

/* GCC works out symbols and pool addresses only as it prints them. */
static bool can_be_text(const insn *lifted) {
  return std::none_of(lifted->effects, lifted->effects + lifted->effect_count,
                      [](const effect &one) {
                        return one.implied ||
                               (one.kind != EFFECT_CLOBBER &&
                                (one.kind != EFFECT_SET || expr_contains(one.value, EXPR_OTHER)));
                      }) &&
         !contains_symbol_ref_p(PATTERN(rtl_of(lifted)));
}

insn *propose_keeping_upper_bits(host *base, insn *narrow, reg_id reg) {
  lifted_function &function = lifted_function::of(base);
  const effect *set = insn_set_of(narrow, reg);
  if (function.graph->stage != STAGE_LATE || !set || !can_be_text(narrow))
    return nullptr;
  const identity found = identify(function.context, rtl_of(narrow));
  const desc_meaning *meaning = found.kind == IDENTITY_KNOWN && found.count == 1
                                    ? found.instructions[0].insn->meaning
                                    : nullptr;
  if (!meaning || meaning->next || meaning->written != low_mask(set->target->width) ||
      set->target->width == BITS_PER_WORD)
    return nullptr;

  arena *memory = function.graph->arena;
  const expr *whole = expr_reg(memory, BITS_PER_WORD, reg);
  expr *inserted =
      expr_copy(memory, expr_binary(memory, EXPR_INSERT, BITS_PER_WORD, whole, set->value));
  inserted->size = set->target->width;
  effect effects[INSN_MAX_EFFECTS];
  std::copy_n(narrow->effects, narrow->effect_count, effects);
  effects[set - narrow->effects] = {EFFECT_SET, whole, inserted, false};
  const char *line = found.text + strspn(found.text, "\t");
  const std::string text(line, strcspn(line, "\n"));
  return propose_asm(function, text.c_str(), effects, narrow->effect_count);
}
