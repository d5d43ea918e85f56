/* What each way out of a conditional branch shows of the registers that were compared. */
#include "analysis/tables.h"

/* A branch that is taken when `operand[0] condition operand[1]`, as read by `insn`. */
struct comparison {
  const struct insn *insn;
  enum expr_code condition;
  const struct expr *operand[2];
};

static bool trace_flags(const struct graph *graph, struct comparison *found) {
  const struct expr *flags = found->operand[0];
  if (flags->code != EXPR_REG)
    return false;
  found->insn = insn_writer_before(found->insn, flags->reg);
  const struct effect *set = found->insn ? insn_set_of(found->insn, flags->reg) : NULL;
  if (!set || set->value->code != EXPR_COMPARE ||
      !flags_answer(graph, set->value->flag_mode, flags->flag_mode, found->condition))
    return false;
  found->operand[0] = set->value->operand[0];
  found->operand[1] = set->value->operand[1];
  return true;
}

static bool find_comparison(const struct block *block, struct comparison *found) {
  const struct insn *branch = block->last;
  for (unsigned i = 0; branch && i < branch->effect_count; i++) {
    const struct expr *test = branch->effects[i].value;
    if (branch->effects[i].kind == EFFECT_BRANCH && expr_is_condition(test->code)) {
      *found = (struct comparison){branch, test->code, {test->operand[0], test->operand[1]}};
      return !test->operand[0]->flag_mode || trace_flags(block->facts->owner->graph, found);
    }
  }
  return false;
}

/* The register that still holds an operand of the compare when the block ends. */
static reg_id holder(const struct insn *compare, const struct expr *operand) {
  reg_id reg = NO_REGISTER;
  if (operand->code == EXPR_REG && !insn_writes(compare, operand->reg))
    reg = operand->reg;
  for (unsigned i = 0; reg == NO_REGISTER && i < compare->effect_count; i++)
    if (compare->effects[i].kind == EFFECT_SET && expr_equal(compare->effects[i].value, operand))
      reg = compare->effects[i].target->reg;
  return reg == NO_REGISTER || written_between(compare, NULL, reg) ? NO_REGISTER : reg;
}

static void assume(const struct facts *facts, struct refinement *refinement,
                   const struct slot *slot, enum expr_code condition, struct fact value,
                   struct fact other) {
  shared_fact *fact = &refinement->fact[refinement->count];
  *fact = share_fact(
      facts, *fact,
      register_fact_refine(fact_value(slot->fact), fact_assume(condition, value, other)));
  refinement->reg[refinement->count++] = slot->reg;
}

static bool replace(struct refinement *old, const struct refinement *next) {
  bool changed = old->count != next->count;
  for (unsigned i = 0; !changed && i < next->count; i++)
    changed = old->reg[i] != next->reg[i] || old->fact[i] != next->fact[i];
  *old = *next;
  return changed;
}

bool refine_by_branch(const struct block *block) {
  struct refinement taken = block->facts->taken;
  struct refinement not_taken = block->facts->not_taken;
  taken.count = not_taken.count = 0;
  struct comparison test;
  const bool found = find_comparison(block, &test);
  for (unsigned side = 0; found && side < 2; side++) {
    const struct slot *slot =
        slots_find(&block->facts->exit, holder(test.insn, test.operand[side]));
    if (!slot)
      continue;
    const enum expr_code condition = side ? condition_swapped(test.condition) : test.condition;
    const struct fact value = register_fact_read(fact_value(slot->fact), test.operand[side]->width);
    const struct fact other = fact_of(test.insn, test.operand[!side]);
    assume(block->facts->owner, &taken, slot, condition, value, other);
    assume(block->facts->owner, &not_taken, slot, condition_reversed(condition), value, other);
  }
  const bool changed = replace(&block->facts->taken, &taken);
  return replace(&block->facts->not_taken, &not_taken) || changed;
}
