#include "gcc/schedule/reorder.h"

#include "gcc/order-snapshot.h"
#include "gcc/schedule/renaming.h"

namespace {

using insn_list = std::vector<rtx_insn *>;

void reset_binding(rtx_insn *insn) {
  INSN_VAR_LOCATION_LOC(insn) = gen_rtx_UNKNOWN_VAR_LOC();
  df_insn_rescan_debug_internal(insn);
}

/* What each debug insn of a block reads: which write of each register, and memory after how many
 * stores. Taken once in each order, it shows the bindings that no longer hold. */
class debug_view {
public:
  explicit debug_view(const insn_list &insns) {
    for (rtx_insn *insn : insns) {
      df_ref ref = nullptr;
      if (DEBUG_BIND_INSN_P(insn))
        positions[insn] = {count, stores};
      if (!NONDEBUG_INSN_P(insn))
        continue;
      FOR_EACH_INSN_DEF(ref, insn) { writes[DF_REF_REGNO(ref)].emplace_back(count, insn); }
      note_pattern_stores(PATTERN(insn), count_store, &stores);
      count++;
    }
  }

  /* Null for the value that the block starts with. */
  const rtx_insn *writer(const rtx_insn *debug, unsigned reg) const {
    const auto found = writes.find(reg);
    if (found == writes.end())
      return nullptr;
    const unsigned position = positions.at(debug).insns;
    const auto next =
        std::partition_point(found->second.begin(), found->second.end(),
                             [&](const auto &write) { return write.first < position; });
    return next == found->second.begin() ? nullptr : next[-1].second;
  }

  unsigned stores_before(const rtx_insn *debug) const { return positions.at(debug).stores; }

private:
  static void count_store(rtx destination, const_rtx, void *stores) {
    *static_cast<unsigned *>(stores) += MEM_P(destination);
  }

  struct position {
    unsigned insns, stores;
  };
  std::map<const rtx_insn *, position> positions;
  std::map<unsigned, std::vector<std::pair<unsigned, const rtx_insn *>>> writes;
  unsigned count = 0, stores = 0;
};

class reordering {
public:
  reordering(basic_block block, const timed_block &order) : block(block), order(order) {
    for (unsigned i = 0; i < order.size(); i++)
      places[order[i]->insn] = i;
    for (rtx_insn *insn = NEXT_INSN(bb_note(block)); insn != NEXT_INSN(BB_END(block));
         insn = NEXT_INSN(insn))
      given.push_back(insn);
    arrange();
  }

  insn_list given, wanted;

  void link(const insn_list &insns) const {
    rtx_insn *previous = bb_note(block);
    for (rtx_insn *insn : insns) {
      if (NEXT_INSN(previous) != insn)
        reorder_insns_nobb(insn, insn, previous);
      previous = insn;
    }
    BB_END(block) = previous;
    df_set_bb_dirty(block);
  }

  void mend_bindings(const debug_view &before) const {
    const debug_view after(wanted);
    for (rtx_insn *insn : wanted)
      if (DEBUG_BIND_INSN_P(insn) && !mend_binding(insn, before, after))
        reset_binding(insn);
  }

private:
  /* A note keeps the number of insns before it. A debug insn keeps all of those very insns before
   * it, so that it still sees what they computed. */
  void arrange() {
    std::vector<std::pair<unsigned, rtx_insn *>> ranked;
    unsigned count = 0;
    unsigned reach = 0;
    for (rtx_insn *insn : given) {
      if (!NONDEBUG_INSN_P(insn)) {
        ranked.emplace_back(2 * (DEBUG_INSN_P(insn) ? reach : count), insn);
        continue;
      }
      ranked.emplace_back(2 * places.at(insn) + 1, insn);
      reach = std::max(reach, places.at(insn) + 1);
      count++;
    }
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const auto &a, const auto &b) { return a.first < b.first; });
    for (const auto &entry : ranked)
      wanted.push_back(entry.second);
  }

  unsigned new_name(const rtx_insn *writer, unsigned reg) const {
    const timed_insn *timed = writer ? order[places.at(writer)] : nullptr;
    for (unsigned i = 0; timed && i < timed->change_count; i++)
      if (timed->changes[i].from == reg)
        return timed->changes[i].to;
    return reg;
  }

  bool mend_binding(rtx_insn *insn, const debug_view &before, const debug_view &after) const {
    if (contains_mem_rtx_p(INSN_VAR_LOCATION_LOC(insn)) &&
        before.stores_before(insn) != after.stores_before(insn))
      return false;
    rtx value = copy_rtx(INSN_VAR_LOCATION_LOC(insn));
    bool is_renamed = false;
    subrtx_ptr_iterator::array_type array;
    FOR_EACH_SUBRTX_PTR(part, array, &value, NONCONST) {
      const_rtx x = **part;
      if (!x || !REG_P(x))
        continue;
      for (unsigned reg = REGNO(x); reg < END_REGNO(x); reg++) {
        const rtx_insn *writer = before.writer(insn, reg);
        const unsigned name = new_name(writer, reg);
        if (after.writer(insn, name) != writer || (name != reg && REG_NREGS(x) > 1))
          return false;
        if (name != reg)
          **part = renumbered(x, name);
        is_renamed |= name != reg;
      }
    }
    if (is_renamed) {
      INSN_VAR_LOCATION_LOC(insn) = value;
      df_insn_rescan(insn);
    }
    return true;
  }

  basic_block block;
  const timed_block &order;
  std::map<const rtx_insn *, unsigned> places;
};

/* The first insn that takes another's place. */
rtx_insn *first_moved(const reordering &reordering, const timed_block &order) {
  unsigned count = 0;
  for (const rtx_insn *insn : reordering.given)
    if (NONDEBUG_INSN_P(insn) && insn != order[count++]->insn)
      return order[count - 1]->insn;
  return nullptr;
}

} // namespace

std::string block_listing(const pass_context &context, basic_block block) {
  std::string text;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS(block, insn) {
    if (NONDEBUG_INSN_P(insn))
      text += context.report.listing(insn);
  }
  return text;
}

void reset_bindings(rtx_insn *first, const rtx_insn *last, const HARD_REG_SET &registers) {
  for (rtx_insn *insn = first; insn != NEXT_INSN(last); insn = NEXT_INSN(insn)) {
    HARD_REG_SET mentioned = {};
    if (DEBUG_BIND_INSN_P(insn))
      find_all_hard_regs(INSN_VAR_LOCATION_LOC(insn), &mentioned);
    if (hard_reg_set_intersect_p(mentioned, registers))
      reset_binding(insn);
  }
}

bool reorder_block(const pass_context &context, basic_block block, const timed_block &order,
                   const char *rewrite) {
  const reordering reordering(block, order);
  const debug_view before(MAY_HAVE_DEBUG_BIND_INSNS ? reordering.given : insn_list());
  const std::unique_ptr<order_snapshot, void (*)(order_snapshot *)> snapshot(
      order_snapshot_take(block), order_snapshot_free);
  code_change code = {block_listing(context, block), {}};
  if (!rename_registers(order))
    return false;
  reordering.link(reordering.wanted);
  code.after = block_listing(context, block);
  if (const char *reason = order_snapshot_check(snapshot.get())) {
    reordering.link(reordering.given);
    restore_registers(order);
    context.record_refusal(rewrite, first_moved(reordering, order), reason, code);
    return false;
  }
  if (MAY_HAVE_DEBUG_BIND_INSNS)
    reordering.mend_bindings(before);
  for (const timed_insn *timed : order)
    if (timed->change_count)
      remove_reg_equal_equiv_notes(timed->insn);
  context.record_edit(rewrite, first_moved(reordering, order), code);
  return true;
}

void forget_dead_registers(const HARD_REG_SET &registers) {
  if (!MAY_HAVE_DEBUG_BIND_INSNS || hard_reg_set_empty_p(registers))
    return;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    HARD_REG_SET live;
    REG_SET_TO_HARD_REG_SET(live, DF_LR_IN(block));
    HARD_REG_SET stale = registers & ~live;
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS(block, insn) {
      HARD_REG_SET written = {};
      if (NONDEBUG_INSN_P(insn))
        find_all_hard_reg_sets(insn, &written, true);
      stale &= ~written;
      reset_bindings(insn, insn, stale);
    }
  }
}
