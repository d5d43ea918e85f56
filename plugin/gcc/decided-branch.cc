/* Branches whose outcome is known. No edit changes the edges, so such a branch stands as a plain
 * jump until the passes are done. GCC has not laid the blocks out yet, and any edge may fall
 * through: the jump and the other edge then simply go. */
#include "gcc/flag-forms.h"

#include "gcc/lower.h"

#include "cfgcleanup.h"

insn *propose_decided(host *base, const insn *branch, bool is_taken) {
  lifted_function &function = lifted_function::of(base);
  const expr *destination = branch->effects[0].target;
  rtx label = static_cast<rtx>(destination->origin);
  if (current_ir_type() != IR_RTL_CFGLAYOUT || GET_CODE(label) != LABEL_REF ||
      EDGE_COUNT(BLOCK_FOR_INSN(rtl_of(branch))->succs) != 2 || CROSSING_JUMP_P(rtl_of(branch)))
    return nullptr;
  const effect decided = {EFFECT_BRANCH, destination,
                          expr_const(function.graph->arena, 1, is_taken), false};
  insn *proposed = insn_create(function.graph, &decided, 1);
  proposed->origin = make_carrier(gen_rtx_SET(pc_rtx, copy_rtx(label)));
  proposed->priced = true;
  return proposed;
}

static void remove_branch_insn(rtx_insn *jump, bool is_taken) {
  basic_block from = BLOCK_FOR_INSN(jump);
  remove_edge(is_taken ? FALLTHRU_EDGE(from) : BRANCH_EDGE(from));
  single_succ_edge(from)->flags |= EDGE_FALLTHRU;
  single_succ_edge(from)->probability = profile_probability::always();
  delete_insn(jump);
}

void remove_decided_branches(const lifted_function &function) {
  bool changed = false;
  for (unsigned i = 0; i < function.graph->block_count; i++) {
    const insn *last = function.graph->blocks[i]->last;
    if (last && insn_has_effect(last, EFFECT_BRANCH) &&
        last->effects[0].value->code == EXPR_CONST) {
      remove_branch_insn(rtl_of(last), last->effects[0].value->value);
      changed = true;
    }
  }
  if (changed) {
    free_dominance_info(CDI_DOMINATORS);
    cleanup_cfg(0);
  }
}
