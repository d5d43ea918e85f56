#include "gcc/schedule/jump-check.h"

namespace {

bool only_clobbers(const rtx_insn *insn, const_rtx reg) {
  const_rtx write = set_of(reg, insn);
  return write && GET_CODE(write) == CLOBBER;
}

const char *check_register(rtx_insn *insn, edge across, rtx reg) {
  rtx_insn *jump = BB_END(across->src);
  if (!reg_set_p(reg, insn))
    return reg_set_p(reg, jump) && reg_referenced_p(reg, PATTERN(insn))
               ? "the jump writes a register that the insn reads"
               : nullptr;
  if (reg_referenced_p(reg, PATTERN(jump)))
    return "the jump reads a register that the insn writes";
  if (reg_set_p(reg, jump) && (!only_clobbers(insn, reg) || !only_clobbers(jump, reg) ||
                               reg_referenced_p(reg, PATTERN(insn))))
    return "the jump and the insn write one register";
  if (global_regs[REGNO(reg)] || (fixed_regs[REGNO(reg)] && !only_clobbers(insn, reg)))
    return "the insn writes a reserved register";
  for (edge other : across->src->succs)
    if (other != across && REGNO_REG_SET_P(DF_LR_IN(other->dest), REGNO(reg)))
      return "the other side of the jump reads a register that the insn writes";
  return nullptr;
}

void note_store(rtx destination, const_rtx, void *stores) {
  *static_cast<bool *>(stores) |= !REG_P(destination) && GET_CODE(destination) != SCRATCH;
}

} // namespace

const char *check_jump_crossing(rtx_insn *insn, edge across) {
  bool stores = false;
  note_pattern_stores(PATTERN(insn), note_store, &stores);
  if (!single_pred_p(across->dest))
    return "the block has another way in";
  if (stores || volatile_refs_p(PATTERN(insn)) || RTX_FRAME_RELATED_P(insn) ||
      !insn_nothrow_p(insn))
    return "an insn with an effect crosses a jump";
  if (BLOCK_FOR_INSN(insn) == across->dest && may_trap_or_fault_p(PATTERN(insn)))
    return "an insn that may trap is speculated";
  HARD_REG_SET mentioned = {};
  find_all_hard_regs(PATTERN(insn), &mentioned);
  for (unsigned reg = 0; reg < FIRST_PSEUDO_REGISTER; reg++)
    if (TEST_HARD_REG_BIT(mentioned, reg))
      if (const char *reason = check_register(insn, across, gen_raw_REG(QImode, reg)))
        return reason;
  return nullptr;
}
