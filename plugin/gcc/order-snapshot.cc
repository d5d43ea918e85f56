#include "gcc/order-snapshot.h"

#include "gcc/insn-summary.h"

extern "C" {
#include "check/crossing.h"
}

struct order_snapshot {
  basic_block block;
  pseudo_numbers pseudos;
  std::vector<summary> before;
  HARD_REG_SET outlives;
};

namespace {

std::vector<summary> summarise_block(basic_block block, pseudo_numbers &pseudos) {
  std::vector<summary> summaries;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS(block, insn) {
    if (NONDEBUG_INSN_P(insn))
      summaries.push_back(summarise_insn(insn, pseudos));
  }
  return summaries;
}

/* The oracle takes one register in two addresses for one value. */
bool shared_register_changes(const order_snapshot &snapshot, unsigned earlier, unsigned later,
                             rtx first, rtx second) {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX(part, array, XEXP(first, 0), NONCONST) {
    if (!REG_P(*part) || !reg_overlap_mentioned_p(*part, XEXP(second, 0)))
      continue;
    const unsigned reg = HARD_REGISTER_P(*part) ? REGNO(*part) : snapshot.pseudos.at(REGNO(*part));
    for (unsigned place = earlier; place < later; place++)
      for (const register_access &access : snapshot.before[place].registers)
        if (access.writes && access.reg == reg)
          return true;
  }
  return false;
}

/* The same access, at an address of which the oracle can make nothing. */
rtx with_hidden_address(rtx mem) {
  rtx hidden = shallow_copy_rtx(mem);
  XEXP(hidden, 0) = gen_rtx_NEG(Pmode, XEXP(mem, 0));
  return hidden;
}

bool depends(const memory_access &first, const memory_access &second) {
  if (first.stores)
    return second.stores ? output_dependence(first.mem, second.mem)
                         : true_dependence(first.mem, VOIDmode, second.mem);
  return second.stores && anti_dependence(first.mem, second.mem);
}

bool may_conflict(void *oracle, unsigned earlier, unsigned later) {
  const order_snapshot &snapshot = *static_cast<order_snapshot *>(oracle);
  for (const memory_access &first : snapshot.before[earlier].memory)
    for (memory_access second : snapshot.before[later].memory) {
      if (shared_register_changes(snapshot, earlier, later, first.mem, second.mem))
        second.mem = with_hidden_address(second.mem);
      if (depends(first, second))
        return true;
    }
  return false;
}

bool is_renamed(const summary &before, const summary &after) {
  return !std::equal(before.registers.begin(), before.registers.end(), after.registers.begin(),
                     after.registers.end(),
                     [](register_access a, register_access b) { return a.reg == b.reg; });
}

/* A register that the function has not saved holds its caller's value throughout. */
bool always_matters(unsigned regno) {
  return global_regs[regno] || (!df_regs_ever_live_p(regno) &&
                                (fixed_regs[regno] || !crtl->abi->clobbers_full_reg_p(regno)));
}

bool meets_constraints(rtx_insn *insn) {
  if (recog_memoized(insn) < 0 && asm_noperands(PATTERN(insn)) < 0)
    return true;
  extract_insn(insn);
  return !reload_completed || constrain_operands(1, get_enabled_alternatives(insn));
}

} // namespace

order_snapshot *order_snapshot_take(basic_block block) {
  auto *snapshot = new order_snapshot{block, {}, {}, {}};
  snapshot->before = summarise_block(block, snapshot->pseudos);
  for (summary &summary : snapshot->before)
    for (memory_access &access : summary.memory)
      access.mem = copy_rtx(access.mem);
  REG_SET_TO_HARD_REG_SET(snapshot->outlives, df_get_live_out(block));
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (always_matters(regno))
      SET_HARD_REG_BIT(snapshot->outlives, regno);
  return snapshot;
}

void order_snapshot_free(order_snapshot *snapshot) { delete snapshot; }

const char *order_snapshot_check(order_snapshot *snapshot) {
  const std::vector<summary> after = summarise_block(snapshot->block, snapshot->pseudos);
  std::map<const rtx_insn *, unsigned> places;
  std::vector<order_insn> old_order;
  std::vector<order_insn> new_order;
  for (const summary &summary : snapshot->before) {
    places[summary.insn] = old_order.size();
    old_order.push_back(order_insn_of(summary, old_order.size()));
  }
  for (const summary &summary : after) {
    const auto place = places.find(summary.insn);
    if (place == places.end() || summary.shape != snapshot->before[place->second].shape)
      return "an insn is new, or has changed in more than its registers";
    if (is_renamed(snapshot->before[place->second], summary) && !meets_constraints(summary.insn))
      return "a renamed insn no longer meets its constraints";
    new_order.push_back(order_insn_of(summary, place->second));
  }
  if (new_order.size() != old_order.size())
    return "an insn is lost";

  const unsigned register_count = FIRST_PSEUDO_REGISTER + snapshot->pseudos.size();
  const std::unique_ptr<bool[]> outlives(new bool[register_count]);
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    outlives[regno] = TEST_HARD_REG_BIT(snapshot->outlives, regno);
  for (const auto &pseudo : snapshot->pseudos)
    outlives[pseudo.second] = bitmap_bit_p(df_get_live_out(snapshot->block), pseudo.first);
  const reordering reordering = {
      old_order.data(), new_order.data(), static_cast<unsigned>(old_order.size()),
      outlives.get(),   register_count,   may_conflict,
      snapshot};
  return check_order(&reordering);
}

const char *check_jump_crossing(rtx_insn *insn, edge across) {
  pseudo_numbers none;
  const summary moved = summarise_insn(insn, none);
  const summary jump = summarise_insn(BB_END(across->src), none);
  bool needed_elsewhere[FIRST_PSEUDO_REGISTER];
  bool is_reserved[FIRST_PSEUDO_REGISTER];
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++) {
    needed_elsewhere[regno] = always_matters(regno);
    for (edge other : across->src->succs)
      needed_elsewhere[regno] |= other != across && REGNO_REG_SET_P(DF_LR_IN(other->dest), regno);
    is_reserved[regno] = fixed_regs[regno];
  }
  jump_crossing crossing = {order_insn_of(moved, 0),
                            order_insn_of(jump, 1),
                            needed_elsewhere,
                            is_reserved,
                            single_pred_p(across->dest),
                            false};
  crossing.speculates_trap =
      BLOCK_FOR_INSN(insn) == across->dest && may_trap_or_fault_p(PATTERN(insn));
  return check_crossing(&crossing);
}
