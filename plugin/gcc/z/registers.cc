/* z/Architecture's registers. */
#include "gcc/z/registers.h"

#include "opts.h"

register_bank family_register_bank(unsigned regno) {
  if (GENERAL_REGNO_P(regno) || FRAME_REGNO_P(regno))
    return BANK_GENERAL;
  return regno == CC_REGNUM ? BANK_FLAGS : BANK_OTHER;
}

/* -ffixed-r12 leaves no other trace, once -fPIC has fixed the register too. */
static bool is_fixed_by_user(unsigned regno) {
  const auto *options = static_cast<const vec<cl_deferred_option> *>(common_deferred_options);
  for (unsigned i = 0; options && i < options->length(); i++) {
    int count = 0;
    const cl_deferred_option &option = (*options)[i];
    if ((option.opt_index == OPT_ffixed_ || option.opt_index == OPT_fcall_used_) &&
        decode_reg_name_and_count(option.arg, &count) == int(regno))
      return true;
  }
  return false;
}

bool belongs_to_user(unsigned regno) { return global_regs[regno] || is_fixed_by_user(regno); }

/* Whether nothing but its save, its restore and the pool's placeholder names the register. */
static bool is_idle(unsigned regno) {
  for (df_ref ref : {DF_REG_DEF_CHAIN(regno), DF_REG_USE_CHAIN(regno)}) {
    for (; ref; ref = DF_REF_NEXT_REG(ref)) {
      const rtx_insn *rtl = DF_REF_IS_ARTIFICIAL(ref) ? nullptr : DF_REF_INSN(ref);
      if (rtl && !DEBUG_INSN_P(rtl) && INSN_CODE(rtl) != CODE_FOR_main_pool &&
          (!RTX_FRAME_RELATED_P(rtl) || contains_symbol_ref_p(PATTERN(rtl))))
        return false;
    }
  }
  return true;
}

/* GCC sets the bases of the GOT and of the literal pool aside before it knows that it needs them,
 * and passes up to the last scheduling take them for constant. Its late reorganisation sets the
 * pool's base, and may set it again, but only if the pool has entries. */
bool family_is_reserved(unsigned regno) {
  const_rtx pool_base = reload_completed ? cfun->machine->base_reg : NULL_RTX;
  if (regno == unsigned(PIC_OFFSET_TABLE_REGNUM) || (pool_base && REGNO(pool_base) == regno))
    return !epilogue_completed || !is_idle(regno) || is_fixed_by_user(regno);
  return fixed_regs[regno] && regno != CC_REGNUM;
}

/* GCC takes one of these for the pool's base, even if the user has reserved it. */
bool family_may_use_pool() {
  const std::initializer_list<unsigned> bases = {2, 3, 4, 5, BASE_REGNUM};
  return std::none_of(bases.begin(), bases.end(), belongs_to_user);
}

/* The late reorganisation narrows the saved range to the registers that it was meant for. */
void family_keep_saved(unsigned regno) {
  signed char *saves = cfun->machine->frame_layout.gpr_save_slots;
  if (GENERAL_REGNO_P(regno) && !crtl->abi->clobbers_full_reg_p(regno) &&
      saves[regno] == SAVE_SLOT_NONE)
    saves[regno] = SAVE_SLOT_STACK;
}

unsigned family_result_flags() { return CC_REGNUM; }

array_slice<const unsigned> family_stand_ins(register_kind kind) {
  static const unsigned general[] = {6, 7, 8, 9, 10, 1, 5, 4};
  static const unsigned flags[] = {CC_REGNUM};
  if (kind == REGISTER_FLAGS)
    return flags;
  return general;
}
