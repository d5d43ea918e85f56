/* Edits keep the bits that the code demands. Notes, promotion flags and debug bindings speak of
 * whole values, so those that touch a disturbed bit are withdrawn. */
#include "gcc/lifted.h"

extern "C" {
#include "edit/disturbance.h"
}

namespace {

class withdrawal {
public:
  withdrawal(lifted_function &function, disturbances *disturbed)
      : function(function), disturbed(disturbed) {}

  /* `part` is the graph's first block for `origin`. */
  void walk(basic_block origin, const block *part) {
    disturbances_enter(disturbed, part);
    const insn *next = part->first;
    rtx_insn *rtl = nullptr;
    FOR_BB_INSNS(origin, rtl) {
      /* Catch up with the unwinder's insn, and with the later parts of a long block. */
      while (next ? !next->origin : continuation(part) != nullptr) {
        if (next) {
          disturbances_step(disturbed, next);
          next = next->next;
        } else {
          part = continuation(part);
          disturbances_enter(disturbed, part);
          next = part->first;
        }
      }
      if (DEBUG_BIND_INSN_P(rtl)) {
        review_binding(rtl);
      } else if (NONDEBUG_INSN_P(rtl)) {
        gcc_assert(next && rtl_of(next) == rtl);
        review_insn(next);
        next = next->next;
      }
    }
  }

  static const block *continuation(const block *part) {
    const block *next = part->successor_count == 1 ? part->successors[0]->to : nullptr;
    return next && next->origin == part->origin && next->index > part->index ? next : nullptr;
  }

private:
  lifted_function &function;
  disturbances *disturbed;

  uint64_t bits_of(unsigned regno) const {
    const bool held = regno < function.register_of.length() && function.register_of[regno];
    return held ? disturbed_bits(disturbed, function.register_of[regno] - 1) : 0;
  }

  bool is_disturbed(const_rtx x) const {
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX(part, array, x, NONCONST) {
      const_rtx reg = SUBREG_P(*part) && subreg_lowpart_p(*part) ? SUBREG_REG(*part) : *part;
      if (!REG_P(reg))
        continue;
      const machine_mode mode = GET_MODE(*part);
      const uint64_t read = low_mask(SCALAR_INT_MODE_P(mode) ? GET_MODE_UNIT_BITSIZE(mode) : 64);
      for (unsigned regno = REGNO(reg); regno < END_REGNO(reg); regno++)
        if (bits_of(regno) & read)
          return true;
      part.skip_subrtxes();
    }
    return false;
  }

  void review_binding(rtx_insn *binding) {
    rtx &place = INSN_VAR_LOCATION_LOC(binding);
    if (is_disturbed(place))
      place = gen_rtx_UNKNOWN_VAR_LOC();
    else if (mentions_retired_pseudo(function, place))
      place = with_current_pseudos(function, place);
    else
      return;
    df_insn_rescan(binding);
  }

  void clear_promotions(rtx x) const {
    subrtx_var_iterator::array_type array;
    FOR_EACH_SUBRTX_VAR(part, array, x, NONCONST) {
      if (SUBREG_P(*part) && SUBREG_PROMOTED_VAR_P(*part) && is_disturbed(SUBREG_REG(*part)))
        SUBREG_PROMOTED_VAR_P(*part) = 0;
    }
  }

  void review_insn(const insn *lifted) {
    rtx_insn *rtl = rtl_of(lifted);
    rtx note = find_reg_note(rtl, REG_EQUIV, NULL_RTX);
    note = note ? note : find_reg_note(rtl, REG_EQUAL, NULL_RTX);
    bool stale = false;
    if (note) {
      clear_promotions(XEXP(note, 0));
      stale = is_disturbed(XEXP(note, 0)) || mentions_retired_pseudo(function, XEXP(note, 0));
    }
    clear_promotions(PATTERN(rtl));
    disturbances_step(disturbed, lifted);
    if (!note)
      return;
    const_rtx set = set_for_reg_notes(rtl);
    if (stale || !set || SUBREG_P(SET_DEST(set)) || is_disturbed(SET_DEST(set)))
      remove_reg_equal_equiv_notes(rtl);
  }
};

} // namespace

void withdraw_stale_claims(lifted_function &function, disturbances *disturbed) {
  const graph *lifted = function.graph;
  disturbances_solve(disturbed);
  withdrawal review(function, disturbed);
  for (unsigned b = 0; b < lifted->block_count; b++) {
    const block *part = lifted->blocks[b];
    basic_block origin = static_cast<basic_block>(part->origin);
    const bool continues = part->predecessor_count == 1 &&
                           withdrawal::continuation(part->predecessors[0]->from) == part;
    if (origin->index >= NUM_FIXED_BLOCKS && !continues)
      review.walk(origin, part);
  }
}
