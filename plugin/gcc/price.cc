/* Costs an insn by the described instructions that GCC would print for it. Before allocation it
 * has nothing to print, so a twin is made in which hard registers stand in for the pseudos. */
#include "gcc/identify.h"
#include "gcc/lower.h"

namespace {

class stand_in_maker {
public:
  /* `result` and `tied`, unless they are null, share one register. */
  stand_in_maker(const_rtx result, const_rtx tied) : result(result), tied(tied) {}

  rtx_insn *twin_of(const rtx_insn *rtl) {
    rtx pattern = copy_rtx(PATTERN(rtl));
    subrtx_ptr_iterator::array_type array;
    FOR_EACH_SUBRTX_PTR(place, array, &pattern, NONCONST) {
      rtx &part = **place;
      if (MEM_P(part) && contains_symbol_ref_p(XEXP(part, 0)))
        XEXP(part, 0) = gen_rtx_REG(Pmode, STACK_POINTER_REGNUM);
      if (!REG_P(part) && GET_CODE(part) != SCRATCH && !(SUBREG_P(part) && REG_P(SUBREG_REG(part))))
        continue;
      part = stand_in(SUBREG_P(part) ? SUBREG_REG(part) : part, GET_MODE(part));
      place.skip_subrtxes();
    }
    return make_carrier(pattern);
  }

private:
  const_rtx result, tied;
  auto_vec<const_rtx, 8> general, flags;

  rtx stand_in(const_rtx reg, machine_mode mode) {
    if (REG_P(reg) && HARD_REGISTER_P(reg) && family_register_kind(REGNO(reg)) != REGISTER_FIXED &&
        family_register_kind(REGNO(reg)) != REGISTER_GENERAL)
      return gen_rtx_REG(mode, REGNO(reg));
    if (tied && REG_P(reg) && REGNO(reg) == REGNO(tied))
      reg = result;
    const bool is_flags = GET_MODE_CLASS(mode) == MODE_CC;
    vec<const_rtx> &seen = is_flags ? flags : general;
    unsigned index = 0;
    while (index < seen.length() && !(REG_P(reg) && rtx_equal_p(seen[index], reg)))
      index++;
    if (index == seen.length())
      seen.safe_push(reg);
    const auto choices = family_stand_ins(is_flags ? REGISTER_FLAGS : REGISTER_GENERAL);
    return gen_rtx_REG(mode, choices[index % choices.size()]);
  }
};

const_rtx register_rtx(const lifted_function &function, reg_id reg) {
  return regno_reg_rtx[function.regno_of[reg]];
}

reg_id general_result(const lifted_function &function, const insn *lifted) {
  for (unsigned i = 0; i < lifted->write_count; i++)
    if (function.graph->registers[lifted->writes[i]].kind == REGISTER_GENERAL)
      return lifted->writes[i];
  return NO_REGISTER;
}

rtx_insn *with_plain_addresses(const rtx_insn *rtl) {
  rtx pattern = copy_rtx(PATTERN(rtl));
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR(part, array, pattern, NONCONST) {
    if (MEM_P(*part))
      XEXP(*part, 0) = gen_rtx_REG(Pmode, STACK_POINTER_REGNUM);
  }
  return make_carrier(pattern);
}

/* Tries distinct registers first, then the result in each input's, and last an address that the
 * allocator computes beforehand, for one more instruction. */
identity identify_early(lifted_function &function, insn *lifted) {
  identity found = identify_twin(function.context, rtl_of(lifted), NULL_RTX, NULL_RTX);
  const reg_id result = general_result(function, lifted);
  for (unsigned i = 0; found.kind == IDENTITY_UNKNOWN && i < lifted->read_count; i++) {
    const reg_id input = lifted->reads[i];
    if (result == NO_REGISTER || input == result ||
        function.graph->registers[input].kind != REGISTER_GENERAL)
      continue;
    found = identify_twin(function.context, rtl_of(lifted), register_rtx(function, result),
                          register_rtx(function, input));
    if (found.kind != IDENTITY_UNKNOWN)
      lifted->tied = input;
  }
  if (found.kind == IDENTITY_UNKNOWN && contains_mem_rtx_p(PATTERN(rtl_of(lifted)))) {
    found =
        identify_twin(function.context, with_plain_addresses(rtl_of(lifted)), NULL_RTX, NULL_RTX);
    lifted->cost = {1, 1, 1, 4};
  }
  return found;
}

} // namespace

identity identify_twin(const pass_context &context, const rtx_insn *rtl, const_rtx result,
                       const_rtx tied) {
  rtx_insn *twin = stand_in_maker(result, tied).twin_of(rtl);
  if (recog_memoized(twin) < 0)
    return {IDENTITY_UNKNOWN, false, 0, {}, nullptr, {}};
  return identify(context, twin);
}

bool price_by_description(lifted_function &function, insn *lifted) {
  lifted->cost = {};
  const identity found = function.graph->stage == STAGE_EARLY
                             ? identify_early(function, lifted)
                             : identify(function.context, rtl_of(lifted));
  lifted->priced = true;
  if (found.kind != IDENTITY_KNOWN) {
    /* The least that it can cost, so that replacing it is never thought to gain too much. */
    lifted->cost = {1, 1, 1, 2};
    return false;
  }
  for (unsigned i = 0; i < found.count; i++) {
    const desc_insn *record = found.instructions[i].insn;
    lifted->cost.instructions++;
    lifted->cost.slots += MAX(record->timing->micro_ops, 1U);
    lifted->cost.latency += record->timing->latency;
    lifted->cost.bytes += record->bytes;
  }
  lifted->record = found.count == 1 ? found.instructions[0].insn : nullptr;
  return found.fits;
}

void price_insn(host *base, insn *lifted) {
  price_by_description(lifted_function::of(base), lifted);
}
