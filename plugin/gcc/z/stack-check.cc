/* -fstack-check lowers the stack pointer for its probe, and GCC's scheduler may put the save of a
 * floating-point register there. The save's unwind rule goes by the stack pointer that the prologue
 * left, so an exception would restore the register from the wrong place. */
#include "gcc/family.h"

static bool restate_save(rtx_insn *insn, poly_int64 lowered_by) {
  rtx note = find_reg_note(insn, REG_FRAME_RELATED_EXPR, NULL_RTX);
  const_rtx rule = note ? XEXP(note, 0) : NULL_RTX;
  if (!rule || GET_CODE(rule) != SET || !MEM_P(SET_DEST(rule)) ||
      !reg_mentioned_p(stack_pointer_rtx, SET_DEST(rule)))
    return false;
  rtx place = plus_constant(Pmode, XEXP(SET_DEST(rule), 0), lowered_by);
  XEXP(note, 0) = gen_rtx_SET(gen_rtx_MEM(GET_MODE(SET_DEST(rule)), place), SET_SRC(rule));
  return true;
}

/* With a frame pointer, the unwind tables take no notice of the probe. */
bool family_mend_function() {
  if (flag_stack_check == NO_STACK_CHECK || frame_pointer_needed)
    return false;
  bool is_mended = false;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    poly_int64 lowered_by = 0;
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS(block, insn) {
      if (const_rtx depth = find_reg_note(insn, REG_ARGS_SIZE, NULL_RTX))
        lowered_by = get_args_size(depth);
      else if (maybe_ne(lowered_by, 0))
        is_mended |= restate_save(insn, lowered_by);
    }
  }
  return is_mended;
}
