/* Carries a checked layout out in RTL. GCC's own layout mode cannot be entered once the function
 * has been parted into sections, so the blocks are moved here, and GCC mends the edges. */
#include "gcc/lifted.h"

namespace {

basic_block origin_of(const layout_block &block) {
  return static_cast<basic_block>(block.source->first->origin);
}

/* The variables that `passed` bound are unknown in `reached`, now that control goes around it. */
void reset_bindings(basic_block passed, basic_block reached) {
  rtx_insn *rtl = nullptr;
  FOR_BB_INSNS(passed, rtl) {
    if (!DEBUG_BIND_INSN_P(rtl) || TREE_CODE(INSN_VAR_LOCATION_DECL(rtl)) == LABEL_DECL)
      continue;
    rtx binding = shallow_copy_rtx(PATTERN(rtl));
    PAT_VAR_LOCATION_LOC(binding) = gen_rtx_UNKNOWN_VAR_LOC();
    emit_debug_insn_after_setloc(binding, bb_note(reached), INSN_LOCATION(rtl));
  }
}

void redirect_jump_edge(edge taken, basic_block to) {
  if (taken->dest == to)
    return;
  const bool done = redirect_jump(as_a<rtx_jump_insn *>(BB_END(taken->src)), block_label(to), 0);
  gcc_assert(done);
  redirect_edge_succ(taken, to);
}

void reverse_branch(basic_block from) {
  stage_reversal(BB_END(from));
  const bool done = apply_change_group();
  gcc_assert(done);
  remove_reg_equal_equiv_notes(BB_END(from));
  std::swap(BRANCH_EDGE(from)->probability, FALLTHRU_EDGE(from)->probability);
  update_br_prob_note(from);
}

void remove_branch(basic_block from) {
  remove_edge(BRANCH_EDGE(from));
  delete_insn(BB_END(from));
  single_succ_edge(from)->probability = profile_probability::always();
}

/* A branch has other odds once some of the ways to it go around it. */
void set_probability(basic_block from, double old_falling, double falling) {
  if (int((falling - old_falling) * REG_BR_PROB_BASE) == 0)
    return;
  FALLTHRU_EDGE(from)->probability =
      profile_probability::from_reg_br_prob_base(int(falling * REG_BR_PROB_BASE));
  BRANCH_EDGE(from)->probability = FALLTHRU_EDGE(from)->probability.invert();
  update_br_prob_note(from);
}

/* A block takes with it all up to the next: its barrier, its jump table and stray notes. */
rtx_insn *end_of_extent(basic_block origin) {
  return origin->next_bb->index == EXIT_BLOCK ? get_last_insn()
                                              : PREV_INSN(BB_HEAD(origin->next_bb));
}

class layout_committer {
public:
  layout_committer(lifted_function &function, const code_layout &old, const code_layout &next)
      : function(function), old(old), blocks(next.blocks, next.count) {}

  void commit() {
    free_dominance_info(CDI_DOMINATORS);
    for (const layout_block &block : blocks)
      repair_bindings(block);
    for (const layout_block &block : blocks)
      made.push_back(block.is_copy ? copy_of(block) : origin_of(block));
    share_counts();
    for (const layout_block &block : blocks)
      lead_out(block);
    drop_unplaced();
    put_in_order();
    for (const layout_block &block : blocks)
      close(block);
  }

private:
  lifted_function &function;
  const code_layout &old;
  const array_slice<const layout_block> blocks;
  std::vector<basic_block> made;

  basic_block made_of(const layout_block *block) const { return made[block - blocks.begin()]; }
  const layout_block &old_form(const layout_block &block) const {
    return old.blocks[block.source - old.sources];
  }

  void repair_bindings(const layout_block &block) const {
    for (const bool is_onward : {false, true}) {
      const layout_block *was = is_onward ? old_form(block).onward : old_form(block).target;
      const layout_block *now = is_onward != block.is_reversed ? block.onward : block.target;
      for (; now && was->source != now->source; was = was->onward)
        reset_bindings(origin_of(*was), origin_of(*now));
    }
  }

  basic_block copy_of(const layout_block &block) {
    basic_block origin = origin_of(block);
    basic_block copy = duplicate_block(origin, nullptr, nullptr);
    if (!find_fallthru_edge(copy->succs))
      emit_barrier_after(BB_END(copy));
    rtx_insn *copied = BB_HEAD(copy), *omitted = nullptr;
    rtx_insn *rtl = nullptr;
    function.insn_of.safe_grow_cleared(get_max_uid());
    FOR_BB_INSNS(origin, rtl) {
      if (NONDEBUG_INSN_P(rtl)) {
        copied = next_real_nondebug_insn(copied);
        function.insn_of[INSN_UID(copied)] = lifted_insn(function, rtl);
        omitted = block.omitted && rtl == rtl_of(block.omitted) ? copied : omitted;
      }
    }
    if (omitted)
      delete_insn(omitted);
    return copy;
  }

  void share_counts() const {
    constexpr int WHOLE = 1 << 24;
    for (const layout_block &block : blocks) {
      const double share = block.frequency / old_form(block).frequency;
      profile_count &count = made_of(&block)->count;
      if (share < 1)
        count = count.apply_scale(int64_t(share * WHOLE), WHOLE);
    }
  }

  /* A way onward that is to get a new jump falls through for now. */
  void lead_out(const layout_block &block) const {
    basic_block from = made_of(&block);
    if (block.is_decided)
      remove_branch(from);
    else if (block.is_reversed)
      reverse_branch(from);
    const double was_onward = old_form(block).onward_probability;
    if (block.target) {
      set_probability(from, block.is_reversed ? 1 - was_onward : was_onward,
                      block.onward_probability);
      redirect_jump_edge(BRANCH_EDGE(from), made_of(block.target));
    }
    if (block.source->jump && block.falls) {
      delete_insn(BB_END(from));
      single_succ_edge(from)->flags |= EDGE_FALLTHRU;
    }
    if (edge fall = find_fallthru_edge(from->succs))
      redirect_edge_succ(fall, made_of(block.onward));
    else if (block.onward)
      redirect_jump_edge(single_succ_edge(from), made_of(block.onward));
  }

  void drop_unplaced() const {
    auto_bitmap placed;
    for (basic_block each : made)
      bitmap_set_bit(placed, each->index);
    for (const layout_block &block : make_array_slice(old.blocks, old.count))
      if (!bitmap_bit_p(placed, origin_of(block)->index))
        delete_basic_block(origin_of(block));
  }

  void put_in_order() const {
    std::vector<rtx_insn *> ends(made.size());
    std::transform(made.begin(), made.end(), ends.begin(), end_of_extent);
    for (unsigned i = 1; i < made.size(); i++) {
      if (NEXT_INSN(ends[i - 1]) != BB_HEAD(made[i]))
        reorder_insns_nobb(BB_HEAD(made[i]), ends[i], ends[i - 1]);
      unlink_block(made[i]);
      link_block(made[i], made[i - 1]);
    }
  }

  void close(const layout_block &block) const {
    basic_block from = made_of(&block);
    edge fall = find_fallthru_edge(from->succs);
    if (!fall)
      return;
    for (rtx_insn *rtl = NEXT_INSN(BB_END(from)); rtl && !NOTE_INSN_BASIC_BLOCK_P(rtl);) {
      rtx_insn *passed = std::exchange(rtl, NEXT_INSN(rtl));
      if (BARRIER_P(passed))
        delete_insn(passed);
    }
    if (!block.falls)
      force_nonfallthru(fall);
  }
};

} // namespace

void commit_layout(lifted_function &function, const code_layout &old, const code_layout &next) {
  layout_committer(function, old, next).commit();
  checking_verify_flow_info();
}
