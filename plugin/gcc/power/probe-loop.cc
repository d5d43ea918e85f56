/* The loop that probes a large frame counts in CR0 and does not say so, and shrink-wrapping may put
 * it between a compare and its branch. A free field then keeps CR0 meanwhile. */
#include "gcc/family.h"

static void keep_flags_over(rtx_insn *loop) {
  basic_block origin = BLOCK_FOR_INSN(loop);
  auto_bitmap live;
  df_analyze();
  bitmap_copy(live, DF_LR_OUT(origin));
  df_simulate_initialize_backwards(origin, live);
  for (rtx_insn *later = BB_END(origin); later != loop; later = PREV_INSN(later))
    df_simulate_one_insn_backwards(origin, later, live);
  if (!bitmap_bit_p(live, CR0_REGNO))
    return;
  for (unsigned regno = CR7_REGNO; regno > CR0_REGNO; regno--) {
    if (!bitmap_bit_p(live, regno) && !fixed_regs[regno] && crtl->abi->clobbers_full_reg_p(regno)) {
      emit_insn_before(gen_rtx_SET(gen_rtx_REG(CCmode, regno), gen_rtx_REG(CCmode, CR0_REGNO)),
                       loop);
      emit_insn_after(gen_rtx_SET(gen_rtx_REG(CCmode, CR0_REGNO), gen_rtx_REG(CCmode, regno)),
                      loop);
      return;
    }
  }
  error_at(DECL_SOURCE_LOCATION(current_function_decl),
           "isaopt: the stack probes of this function overwrite a live condition; "
           "%<-fno-shrink-wrap%> avoids that");
}

bool family_mend_function() {
  if (!flag_stack_clash_protection && flag_stack_check == NO_STACK_CHECK)
    return false;
  const int first_new_uid = get_max_uid();
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (NONJUMP_INSN_P(insn) && recog_memoized(insn) >= 0 &&
        startswith(get_insn_name(INSN_CODE(insn)), "probe_stack_range"))
      keep_flags_over(insn);
  return get_max_uid() != first_new_uid;
}
