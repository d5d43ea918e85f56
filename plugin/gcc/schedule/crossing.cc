#include "gcc/schedule/crossing.h"

#include "gcc/identify.h"
#include "gcc/order-snapshot.h"
#include "gcc/schedule/constraints.h"
#include "gcc/schedule/renaming.h"
#include "gcc/schedule/reorder.h"

namespace {

HARD_REG_SET registers_of(df_ref ref) {
  HARD_REG_SET registers = {};
  for (; ref; ref = DF_REF_NEXT_LOC(ref))
    SET_HARD_REG_BIT(registers, DF_REF_REGNO(ref));
  return registers;
}

HARD_REG_SET reads_of(const rtx_insn *insn) { return registers_of(DF_INSN_USES(insn)); }
HARD_REG_SET writes_of(const rtx_insn *insn) { return registers_of(DF_INSN_DEFS(insn)); }

HARD_REG_SET live_into(basic_block block) {
  HARD_REG_SET live;
  REG_SET_TO_HARD_REG_SET(live, DF_LR_IN(block));
  return live;
}

/* What the jump, and the paths that do not take `across`, read. */
HARD_REG_SET needed_elsewhere(edge across) {
  HARD_REG_SET needed = reads_of(BB_END(across->src));
  for (edge other : across->src->succs)
    if (other != across)
      needed |= live_into(other->dest);
  return needed;
}

/* Whether the jump writes something that the insn reads or writes. Both may clobber a register. */
bool jump_spoils(const rtx_insn *jump, const rtx_insn *insn) {
  const HARD_REG_SET written = writes_of(jump);
  df_ref def = nullptr;
  FOR_EACH_INSN_DEF(def, insn) {
    if (!TEST_HARD_REG_BIT(written, DF_REF_REGNO(def)))
      continue;
    const_rtx by_jump = set_of(DF_REF_REG(def), jump);
    if (!DF_REF_FLAGS_IS_SET(def, DF_REF_MUST_CLOBBER) || !by_jump || GET_CODE(by_jump) != CLOBBER)
      return true;
  }
  return hard_reg_set_intersect_p(written, reads_of(insn));
}

void refresh_liveness(edge across) {
  basic_block block = across->dest;
  bitmap live = DF_LR_IN(block);
  bitmap_copy(live, DF_LR_OUT(block));
  df_simulate_initialize_backwards(block, live);
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS_REVERSE(block, insn) { df_simulate_one_insn_backwards(block, insn, live); }
  df_simulate_finalize_backwards(block, live);
  bitmap_clear(DF_LR_OUT(across->src));
  for (edge each : across->src->succs)
    bitmap_ior_into(DF_LR_OUT(across->src), DF_LR_IN(each->dest));
  if (df_live) /* The checker asks for this set, which is otherwise a subset. */
    bitmap_copy(DF_LIVE_OUT(across->src), DF_LR_OUT(across->src));
}

/* Gives the one result of an insn, which dies in its block, another register. */
class result_renamer {
public:
  result_renamer(const pass_context &context, rtx_insn *insn) : context(context), insn(insn) {}

  /* `clashes` are the insn's writes that must go, and `taken` what the new register must not be. */
  bool rename(const HARD_REG_SET &clashes, HARD_REG_SET taken) {
    rtx set = single_set(insn);
    if (!set || !REG_P(SET_DEST(set)) || REG_NREGS(SET_DEST(set)) != 1)
      return false;
    result = SET_DEST(set);
    HARD_REG_SET only = {};
    SET_HARD_REG_BIT(only, REGNO(result));
    places.push_back({insn, &SET_DEST(set), result});
    if (clashes != only || fixed_regs[REGNO(result)] || INSN_CODE(insn) < 0 || !find_readers(taken))
      return false;
    for (unsigned reg = 0; reg < FIRST_PSEUDO_REGISTER; reg++)
      if (!TEST_HARD_REG_BIT(taken, reg) && could_hold_result(reg) && try_register(reg))
        return is_renamed = true;
    return false;
  }

  void restore() const {
    for (const place &each : places)
      if (is_renamed)
        validate_change(each.insn, each.location, each.old, true);
    confirm_change_group();
  }

private:
  bool add_reads(rtx_insn *reader) {
    df_ref use = nullptr;
    FOR_EACH_INSN_USE(use, reader) {
      if (DF_REF_REGNO(use) != REGNO(result))
        continue;
      if (CALL_P(reader) || INSN_CODE(reader) < 0 || RTX_FRAME_RELATED_P(reader) ||
          DF_REF_FLAGS_IS_SET(use, DF_REF_READ_WRITE | DF_REF_PRE_POST_MODIFY) ||
          !single_register(use) || returnjump_p(reader))
        return false;
      places.push_back({reader, DF_REF_LOC(use), single_register(use)});
    }
    return true;
  }

  /* Adds to `taken` all that is written from the block's start until the result dies. */
  bool find_readers(HARD_REG_SET &taken) {
    basic_block block = BLOCK_FOR_INSN(insn);
    HARD_REG_SET written = {};
    bool is_born = false;
    rtx_insn *each = nullptr;
    FOR_BB_INSNS(block, each) {
      if (!NONDEBUG_INSN_P(each))
        continue;
      written |= writes_of(each);
      if (is_born && TEST_HARD_REG_BIT(reads_of(each), REGNO(result))) {
        taken |= written;
        if (!add_reads(each))
          return false;
      }
      if (is_born && TEST_HARD_REG_BIT(writes_of(each), REGNO(result)))
        return true;
      is_born |= each == insn;
    }
    return !REGNO_REG_SET_P(DF_LR_OUT(block), REGNO(result));
  }

  bool could_hold_result(unsigned reg) const {
    const machine_mode mode = GET_MODE(result);
    const bool is_flags = GET_MODE_CLASS(mode) == MODE_CC;
    /* Register 0 means "none" in an address, and in z's shift counts, whose constraint allows it.
     */
    const bool suits = is_flags ? !is_general(reg)
                                : is_general(REGNO(result)) && df_regs_ever_live_p(reg) &&
                                      TEST_HARD_REG_BIT(reg_class_contents[base_class()], reg);
    return suits && !is_reserved(reg) && crtl->abi->clobbers_full_reg_p(reg) &&
           targetm.hard_regno_mode_ok(reg, mode) && hard_regno_nregs(reg, mode) == 1 &&
           HARD_REGNO_RENAME_OK(REGNO(result), reg);
  }

  /* Another register can turn an insn into one that must be split. */
  bool stays_one_instruction(rtx_insn *changed) const {
    return identify(context, changed).count == 1 && !noop_move_p(changed);
  }

  bool try_register(unsigned reg) {
    for (const place &each : places)
      validate_change(each.insn, each.location, renumbered(each.old, reg), true);
    if (!verify_changes(0) || !std::all_of(places.begin(), places.end(), [&](const place &each) {
          return stays_one_instruction(each.insn);
        })) {
      cancel_changes(0);
      return false;
    }
    confirm_change_group();
    df_set_regs_ever_live(reg, true);
    return true;
  }

  struct place {
    rtx_insn *insn;
    rtx *location;
    rtx old;
  };
  const pass_context &context;
  rtx_insn *insn;
  rtx result = nullptr;
  std::vector<place> places;
  bool is_renamed = false;
};

/* One move, from the snapshot to the record. */
class crossing {
public:
  crossing(const pass_context &context, rtx_insn *insn, edge across)
      : context(context), insn(insn), across(across),
        previous(PREV_INSN(insn)), code{listing(), {}},
        snapshot(order_snapshot_take(BLOCK_FOR_INSN(insn)), order_snapshot_free) {}

  /* Takes the insn to the edge of its block and then over the jump; or back, if either step is
   * refused. */
  bool make(const char *rewrite) {
    const bool hoists = BLOCK_FOR_INSN(insn) == across->dest;
    put(!hoists);
    const char *reason = order_snapshot_check(snapshot.get());
    if (!reason)
      reason = check_jump_crossing(insn, across);
    put(hoists);
    code.after = listing();
    if (reason) {
      put_after(previous);
      context.record_refusal(rewrite, insn, reason, code);
      return false;
    }
    remove_reg_equal_equiv_notes(insn);
    refresh_liveness(across);
    context.record_edit(rewrite, insn, code);
    return true;
  }

  const pass_context &context;
  rtx_insn *const insn;
  edge_def *const across;
  rtx_insn *const previous;

private:
  void put_after(rtx_insn *place) const {
    if (place != insn && place != PREV_INSN(insn))
      reorder_insns(insn, insn, place);
  }

  void put(bool above_jump) const {
    put_after(above_jump ? PREV_INSN(BB_END(across->src)) : bb_note(across->dest));
  }

  std::string listing() const {
    return block_listing(context, across->src) + block_listing(context, across->dest);
  }

  code_change code;
  const std::unique_ptr<order_snapshot, void (*)(order_snapshot *)> snapshot;
};

} // namespace

bool may_sink(rtx_insn *insn) {
  if (is_barrier(insn) || RTX_FRAME_RELATED_P(insn) || prologue_epilogue_contains(insn) ||
      volatile_refs_p(PATTERN(insn)) || !DF_INSN_DEFS(insn))
    return false;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX(part, array, PATTERN(insn), NONCONST) {
    /* Floating-point operations and unspecs may set sticky flags that RTL does not show. */
    if (*part && (GET_CODE(*part) == UNSPEC || FLOAT_MODE_P(GET_MODE(*part))))
      return false;
  }
  df_ref def = nullptr;
  FOR_EACH_INSN_DEF(def, insn) {
    if (is_reserved(DF_REF_REGNO(def)) && !DF_REF_FLAGS_IS_SET(def, DF_REF_MUST_CLOBBER))
      return false;
  }
  sched_op op = {};
  note_memory_use(op, insn);
  return !op.stores;
}

bool may_speculate(rtx_insn *insn) {
  return may_sink(insn) && !contains_mem_rtx_p(PATTERN(insn)) && !may_trap_p(PATTERN(insn));
}

bool hoist_over_jump(const pass_context &context, rtx_insn *insn, edge across,
                     HARD_REG_SET &disturbed) {
  rtx_insn *jump = BB_END(across->src);
  if (jump_spoils(jump, insn))
    return false;
  const HARD_REG_SET taken = needed_elsewhere(across) | live_into(across->dest) | writes_of(jump);
  const HARD_REG_SET old_writes = writes_of(insn);
  /* What is live into the block and written by the insn is read by the insn, or before it. */
  const HARD_REG_SET clashes =
      old_writes & (needed_elsewhere(across) | (live_into(across->dest) & ~reads_of(insn)));
  crossing crossing(context, insn, across);
  result_renamer renamer(context, insn);
  const bool renames = !hard_reg_set_empty_p(clashes);
  if (renames && !renamer.rename(clashes, taken))
    return false;
  if (!crossing.make("schedule.hoist")) {
    renamer.restore();
    return false;
  }
  const HARD_REG_SET changed = old_writes | writes_of(insn);
  reset_bindings(BB_HEAD(across->dest), renames ? BB_END(across->dest) : crossing.previous,
                 changed);
  disturbed |= changed;
  return true;
}

bool sink_over_jump(const pass_context &context, rtx_insn *insn, edge across,
                    HARD_REG_SET &disturbed) {
  rtx_insn *jump = BB_END(across->src);
  const HARD_REG_SET written = writes_of(insn);
  if (jump_spoils(jump, insn) || hard_reg_set_intersect_p(written, needed_elsewhere(across)))
    return false;
  df_ref def = nullptr;
  FOR_EACH_INSN_DEF(def, insn) {
    if (DF_REF_FLAGS_IS_SET(def, DF_REF_MUST_CLOBBER) &&
        REGNO_REG_SET_P(DF_LR_IN(across->dest), DF_REF_REGNO(def)))
      return false;
  }
  crossing crossing(context, insn, across);
  if (!crossing.make("schedule.sink"))
    return false;
  reset_bindings(crossing.previous, jump, written);
  disturbed |= written;
  return true;
}
