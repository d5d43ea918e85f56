#include "gcc/schedule/renaming.h"

#include "gcc/schedule/constraints.h"

extern "C" {
#include "support/bits.h"
}

namespace {

/* The registers that the run may overwrite where they are dead. One that the callee saves counts
 * only if the run writes it anyway, since a shrink-wrapped path may not have saved it. One that the
 * function never uses does not count, since its callers may be relying on that. */
uint64_t usable_registers(const timed_block &run) {
  uint64_t written = 0;
  for (const timed_insn *timed : run) {
    if (RTX_FRAME_RELATED_P(timed->insn))
      return 0;
    for (const sched_access &access : make_array_slice(timed->accesses, timed->access_count))
      if (access.is_write && access.reg < SCHED_RENAMABLE_REGISTERS)
        written |= single_bit(access.reg);
  }
  uint64_t usable = 0;
  for (unsigned reg = 0; reg < MIN(SCHED_RENAMABLE_REGISTERS, FIRST_PSEUDO_REGISTER); reg++) {
    const bool is_free = crtl->abi->clobbers_full_reg_p(reg) && df_regs_ever_live_p(reg);
    if (!is_reserved(reg) && (is_free || written & single_bit(reg)))
      usable |= single_bit(reg);
  }
  return usable;
}

/* The class that the extracted insn's constraints ask of a register. NO_REGS if the pattern itself
 * names it. */
reg_class required_class(df_ref ref, const operand_alternative *alternative) {
  const rtx *place = DF_REF_LOC(ref);
  for (int i = 0; i < recog_data.n_operands; i++) {
    if (recog_data.is_operator[i])
      continue;
    if (recog_data.operand_loc[i] == place)
      return alternative[i].is_address ? base_class() : alternative_class(alternative, i);
    if (loc_mentioned_in_p(DF_REF_LOC(ref), recog_data.operand[i]))
      return base_class();
  }
  for (int i = 0; i < recog_data.n_dups; i++)
    if (recog_data.dup_loc[i] == place)
      return ALL_REGS;
  return NO_REGS;
}

uint64_t names_for(df_ref ref, const operand_alternative *alternative, uint64_t usable) {
  const unsigned reg = DF_REF_REGNO(ref);
  if (reg >= SCHED_RENAMABLE_REGISTERS || !(usable & single_bit(reg)) || !single_register(ref))
    return 0;
  const machine_mode mode = GET_MODE(single_register(ref));
  const HARD_REG_SET allowed =
      reg_class_contents[required_class(ref, alternative)] &
      reg_class_contents[is_general(reg) ? GENERAL_REGS : REGNO_REG_CLASS(reg)];
  uint64_t names = 0;
  for (uint64_t rest = usable & ~single_bit(reg); rest; rest &= rest - 1) {
    const unsigned other = trailing_zeros(rest);
    if (TEST_HARD_REG_BIT(allowed, other) && targetm.hard_regno_mode_ok(other, mode) &&
        hard_regno_nregs(other, mode) == 1 && HARD_REGNO_RENAME_OK(reg, other))
      names |= single_bit(other);
  }
  return names;
}

/* Null if the insn's registers must stay. */
const operand_alternative *extract_for_renaming(const timed_insn &timed) {
  if (!timed.first || timed.op_count > 1 || INSN_CODE(timed.insn) < 0 || CALL_P(timed.insn) ||
      (!JUMP_P(timed.insn) && is_barrier(timed.insn)) || returnjump_p(timed.insn))
    return nullptr;
  extract_constrain_insn(timed.insn);
  preprocess_constraints(timed.insn);
  const operand_alternative *alternative = which_op_alt();
  for (int i = 0; i < recog_data.n_operands; i++)
    if (alternative[i].earlyclobber)
      return nullptr;
  return alternative;
}

void offer_names_in(timed_insn &timed, uint64_t usable) {
  const operand_alternative *alternative = extract_for_renaming(timed);
  if (!alternative)
    return;
  for (sched_access &access : make_array_slice(timed.accesses, timed.access_count))
    access.names = UINT64_MAX;
  for (df_ref first : {DF_INSN_USES(timed.insn), DF_INSN_DEFS(timed.insn)})
    for (df_ref ref = first; ref; ref = DF_REF_NEXT_LOC(ref)) {
      const uint64_t names = names_for(ref, alternative, usable);
      for (sched_access &access : make_array_slice(timed.accesses, timed.access_count))
        if (access.reg == DF_REF_REGNO(ref))
          access.names &= names;
    }
}

void queue_changes(const timed_insn &timed, bool backwards) {
  std::vector<std::pair<rtx *, unsigned>> places;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR(part, array, &PATTERN(timed.insn), NONCONST) {
    for (const register_change &change : make_array_slice(timed.changes, timed.change_count))
      if (**part && REG_P(**part) && REGNO(**part) == (backwards ? change.to : change.from))
        places.emplace_back(*part, backwards ? change.from : change.to);
  }
  for (const auto &[place, number] : places)
    validate_change(timed.insn, place, renumbered(*place, number), true);
}

} // namespace

bool is_reserved(unsigned reg) {
  return fixed_regs[reg] || global_regs[reg] || reg == unsigned(PIC_OFFSET_TABLE_REGNUM) ||
         (frame_pointer_needed && reg == HARD_FRAME_POINTER_REGNUM);
}

rtx single_register(df_ref ref) {
  /* DF_REF_REG would give a hard register in its widest mode, whatever the insn says. */
  rtx reg = DF_REF_LOC(ref) ? *DF_REF_LOC(ref) : nullptr;
  return reg && REG_P(reg) && REG_NREGS(reg) == 1 ? reg : nullptr;
}

rtx renumbered(const_rtx reg, unsigned number) {
  rtx result = gen_raw_REG(GET_MODE(reg), number);
  if (ORIGINAL_REGNO(reg) >= FIRST_PSEUDO_REGISTER)
    ORIGINAL_REGNO(result) = ORIGINAL_REGNO(reg);
  REG_ATTRS(result) = REG_ATTRS(reg);
  REG_POINTER(result) = REG_POINTER(reg);
  return result;
}

void offer_names(const timed_block &run) {
  /* An insn that throws may not have written its result. */
  const uint64_t usable = cfun->can_throw_non_call_exceptions ? 0 : usable_registers(run);
  for (timed_insn *timed : run)
    if (usable)
      offer_names_in(*timed, usable);
}

bool rename_registers(const timed_block &block) {
  bool makes_idle_move = false;
  for (const timed_insn *timed : block)
    if (timed->change_count) {
      queue_changes(*timed, false);
      /* On POWER such a move sets the thread's priority. */
      makes_idle_move |= noop_move_p(timed->insn);
    }
  if (!makes_idle_move)
    return apply_change_group();
  cancel_changes(0);
  return false;
}

void restore_registers(const timed_block &block) {
  for (const timed_insn *timed : block)
    if (timed->change_count)
      queue_changes(*timed, true);
  confirm_change_group();
}
