/* Describes the order of the basic blocks, and what GCC lets be done with each. */
#include "gcc/insn-printer.h"
#include "gcc/lifted.h"

namespace {

/* It may be a dead one, which nothing can fall past. */
bool precedes_table(basic_block origin) {
  const rtx_insn *rtl = NEXT_INSN(BB_END(origin));
  while (rtl && !NOTE_INSN_BASIC_BLOCK_P(rtl) && !JUMP_TABLE_DATA_P(rtl))
    rtl = NEXT_INSN(rtl);
  return rtl && JUMP_TABLE_DATA_P(rtl);
}

/* Whether each of its edges is a plain jump, a branch, a return or a fall within its section. */
bool has_plain_ending(basic_block origin) {
  const rtx_insn *end = BB_END(origin);
  for (edge leaving : origin->succs)
    if (leaving->flags & (EDGE_COMPLEX | EDGE_CROSSING))
      return false;
  if (!JUMP_P(end))
    return single_succ_p(origin);
  if (any_condjump_p(end))
    return EDGE_COUNT(origin->succs) == 2 && find_fallthru_edge(origin->succs);
  return single_succ_p(origin) && (simplejump_p(end) || returnjump_p(end));
}

/* GCC itself copies nothing this late, so its hook does not know of all that must stay unique: a
 * label in a template or an asm, a call's record, the place of the literal pool. */
bool may_be_copied(rtx_insn *rtl) {
  if (CALL_P(rtl) || volatile_insn_p(PATTERN(rtl)) || prologue_contains(rtl))
    return false;
  if (extract_asm_operands(PATTERN(rtl)))
    return is_own_asm(rtl);
  return recog_memoized(rtl) < 0 || !family_template_has_effects(rtl);
}

bool may_be_copied(basic_block origin) {
  rtx_insn *rtl = nullptr;
  FOR_BB_INSNS(origin, rtl) {
    if (NONDEBUG_INSN_P(rtl) && !may_be_copied(rtl))
      return false;
  }
  for (edge leaving : origin->succs)
    if (leaving->flags & EDGE_CROSSING)
      return false;
  return can_duplicate_block_p(origin);
}

bool may_be_reversed(rtx_insn *branch) {
  stage_reversal(branch);
  const bool is_valid = verify_changes(0);
  cancel_changes(0);
  return is_valid;
}

class layout_lifter {
public:
  layout_lifter(lifted_function &function, code_layout &lifted)
      : function(function), lifted(lifted) {
    lifted.count = n_basic_blocks_for_fn(cfun) - NUM_FIXED_BLOCKS;
    lifted.blocks = ARENA_NEW(function.graph->arena, layout_block, lifted.count);
    lifted.sources = sources = ARENA_NEW(function.graph->arena, source_block, lifted.count);
    lifted.loop_alignment = 1U << align_loops.levels[0].log;
    unsigned count = 0;
    basic_block origin = nullptr;
    FOR_EACH_BB_FN(origin, cfun) { place_of[origin->index] = count++; }
  }

  void lift() {
    basic_block origin = nullptr;
    FOR_EACH_BB_FN(origin, cfun) { lift_block(origin); }
    FOR_EACH_BB_FN(origin, cfun) { find_other_entries(origin); }
  }

private:
  lifted_function &function;
  code_layout &lifted;
  source_block *sources;
  std::vector<unsigned> place_of = std::vector<unsigned>(last_basic_block_for_fn(cfun));

  layout_block *block_at(basic_block origin) {
    return origin->index < NUM_FIXED_BLOCKS ? nullptr : &lifted.blocks[place_of[origin->index]];
  }

  void lift_block(basic_block origin) {
    source_block &source = sources[place_of[origin->index]];
    layout_block &placed = *block_at(origin);
    const bool has_table = precedes_table(origin);
    const bool is_plain = has_plain_ending(origin) && !has_table;
    rtx_insn *end = BB_END(origin);
    const_edge fall = find_fallthru_edge(origin->succs);
    source.graph = function.graph;
    source.first = function.block_of[origin->index];
    source.last = function.last_part_of[origin->index];
    source.section = crtl->has_bb_partition &&
                     BB_PARTITION(origin) != BB_PARTITION(ENTRY_BLOCK_PTR_FOR_FN(cfun)->next_bb);
    source.has_other_entries = has_table;
    source.must_fall = fall && !is_plain;
    source.may_copy = (is_plain || (computed_jump_p(end) && !has_table)) && may_be_copied(origin);
    placed.source = &source;
    placed.onward = fall ? block_at(fall->dest) : nullptr;
    placed.falls = fall;
    placed.frequency = source.first->frequency;
    placed.onward_probability = 1;
    if (is_plain && simplejump_p(end)) {
      source.jump = lifted_insn(function, end);
      placed.onward = block_at(single_succ(origin));
    } else if (is_plain && fall && JUMP_P(end)) {
      placed.target = block_at(BRANCH_EDGE(origin)->dest);
      placed.onward_probability = probability_of(fall);
      source.may_reverse = placed.target && may_be_reversed(end);
    }
  }

  void find_other_entries(basic_block origin) {
    const layout_block *placed = block_at(origin);
    bool &found = sources[place_of[origin->index]].has_other_entries;
    int jumps = 0;
    for (edge entering : origin->preds) {
      const layout_block *from = block_at(entering->src);
      found |=
          !from || from->source->must_fall || (from->target != placed && from->onward != placed);
      jumps += !(entering->flags & EDGE_FALLTHRU);
    }
    const rtx_insn *head = BB_HEAD(origin);
    found |= !EDGE_COUNT(origin->preds) ||
             (LABEL_P(head) && (LABEL_PRESERVE_P(head) || LABEL_NUSES(head) > jumps));
  }
};

} // namespace

/* GCC is not shown the insn, or it would look for the compare among those in front of it. */
void stage_reversal(rtx_insn *branch) {
  rtx choice = SET_SRC(pc_set(branch));
  rtx test = XEXP(choice, 0);
  const rtx_code code = reversed_comparison_code(test, nullptr);
  rtx reversed =
      code == UNKNOWN
          ? gen_rtx_IF_THEN_ELSE(VOIDmode, test, XEXP(choice, 2), XEXP(choice, 1))
          : gen_rtx_IF_THEN_ELSE(VOIDmode,
                                 gen_rtx_fmt_ee(code, GET_MODE(test), XEXP(test, 0), XEXP(test, 1)),
                                 XEXP(choice, 1), XEXP(choice, 2));
  validate_change(branch, &SET_SRC(pc_set(branch)), reversed, true);
}

bool lift_layout(lifted_function &function, code_layout &lifted) {
  if (!flag_reorder_blocks || optimize_function_for_size_p(cfun) ||
      find_fallthru_edge(EXIT_BLOCK_PTR_FOR_FN(cfun)->preds))
    return false;
  layout_lifter(function, lifted).lift();
  return true;
}
