/* Lets a narrow pseudo grow to a word. GCC cannot change a pseudo's mode, so a new one takes over
 * its id, and every mention of the retired one becomes the new one's low part. */
#include "gcc/lifted.h"

static bool can_take_subreg(const lifted_function &function, df_ref ref) {
  if (DF_REF_IS_ARTIFICIAL(ref))
    return false;
  if (DEBUG_INSN_P(DF_REF_INSN(ref)))
    return true;
  const insn *lifted = lifted_insn(function, DF_REF_INSN(ref));
  /* Until the loop passes are over, set_pseudos_whole must be able to follow. */
  const bool updates = DF_REF_REG_DEF_P(ref) && DF_REF_FLAGS_IS_SET(ref, DF_REF_READ_WRITE);
  if (updates && cfun->curr_properties & PROP_loops)
    return false;
  return lifted && !lifted->opaque && !DF_REF_FLAGS_IS_SET(ref, DF_REF_STRICT_LOW_PART) &&
         !(lifted->ends_block && DF_REF_REG_DEF_P(ref)); /* A counter in a branch stays whole. */
}

bool can_widen_pseudo(host *base, reg_id pseudo) {
  const lifted_function &function = lifted_function::of(base);
  const unsigned regno = function.regno_of[pseudo];
  if (regno >= DF_REG_SIZE(df))
    return true;
  for (df_ref chain : {DF_REG_DEF_CHAIN(regno), DF_REG_USE_CHAIN(regno)})
    for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG(ref))
      if (!can_take_subreg(function, ref))
        return false;
  return true;
}

/* The pseudo that has taken over from `x`, or null. */
static rtx successor(const lifted_function &function, const_rtx x) {
  if (!REG_P(x) || REGNO(x) >= function.register_of.length() || !function.register_of[REGNO(x)])
    return NULL_RTX;
  const unsigned regno = function.regno_of[function.register_of[REGNO(x)] - 1];
  return regno == REGNO(x) ? NULL_RTX : regno_reg_rtx[regno];
}

bool mentions_retired_pseudo(const lifted_function &function, const_rtx x) {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX(part, array, x, NONCONST) {
    if (successor(function, *part))
      return true;
  }
  return false;
}

rtx with_current_pseudos(lifted_function &function, rtx x) {
  rtx copy = copy_insn(x); /* The outputs of an asm must go on sharing their inputs. */
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR(place, array, &copy, NONCONST) {
    rtx part = **place;
    rtx wide =
        successor(function, SUBREG_P(part) && subreg_lowpart_p(part) ? SUBREG_REG(part) : part);
    if (wide) {
      **place = GET_MODE(part) == GET_MODE(wide) ? wide : gen_lowpart_SUBREG(GET_MODE(part), wide);
      place.skip_subrtxes();
    }
  }
  return copy;
}

/* The loop passes take the source of a set for the value of its whole register. */
void set_pseudos_whole(unsigned first_regno) {
  for (rtx_insn *rtl = first_regno < unsigned(max_reg_num()) ? get_insns() : nullptr; rtl;
       rtl = NEXT_INSN(rtl)) {
    rtx pattern = NONJUMP_INSN_P(rtl) ? PATTERN(rtl) : pc_rtx;
    for (int i = 0; i < (GET_CODE(pattern) == PARALLEL ? XVECLEN(pattern, 0) : 1); i++) {
      rtx set = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, i) : pattern;
      rtx part = GET_CODE(set) == SET ? SET_DEST(set) : pc_rtx;
      if (!SUBREG_P(part) || !REG_P(SUBREG_REG(part)) || REGNO(SUBREG_REG(part)) < first_regno)
        continue;
      rtx whole = SUBREG_REG(part), narrow = gen_reg_rtx(GET_MODE(part));
      SET_DEST(set) = narrow;
      df_insn_rescan(rtl);
      emit_insn_after_setloc(gen_rtx_SET(whole, gen_lowpart_SUBREG(GET_MODE(whole), narrow)), rtl,
                             INSN_LOCATION(rtl));
    }
  }
}
