#include "passes/loop/outcome.h"

#include "analysis/fact.h"
#include "support/bits.h"

/* A constant is set, or a value tested, close to where the block ends. */
enum { MOST_INSNS_RUN = 12 };

struct comparison {
  struct fact operands[2];
  reg_id holder; /* The register that still holds the first operand, or NO_REGISTER. */
};

/* What is known at a point of the path: of some hard registers, and of the last compare. */
struct path {
  const struct graph *graph;
  uint64_t known;
  struct register_fact facts[HARD_REGISTER_LIMIT];
  const struct expr *flags; /* That the compare set, or null. */
  unsigned flag_mode;
  struct comparison compared;
};

static struct register_fact read_register(const void *context, reg_id reg) {
  const struct path *path = context;
  return register_is_hard(reg) && path->known & single_bit(reg) ? path->facts[reg]
                                                                : register_fact_unknown();
}

static void learn(struct path *path, reg_id reg, struct register_fact fact) {
  if (!register_is_hard(reg))
    return;
  path->facts[reg] = fact;
  path->known |= single_bit(reg);
}

static struct comparison compare(const struct path *path, const struct expr *relation) {
  const struct expr *first = relation->operand[0];
  return (struct comparison){{fact_evaluate(first, read_register, path),
                              fact_evaluate(relation->operand[1], read_register, path)},
                             first->code == EXPR_REG ? first->reg : NO_REGISTER};
}

static void run(struct path *path, const struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  const bool is_integer = set && !set->target->flag_mode;
  const struct fact value =
      is_integer ? fact_evaluate(set->value, read_register, path) : fact_unknown(1);
  if (path->flags && insn_writes(insn, path->flags->reg))
    path->flags = NULL;
  if (set && set->value->code == EXPR_COMPARE) {
    path->flags = set->target;
    path->flag_mode = set->value->flag_mode;
    path->compared = compare(path, set->value);
  }
  if (path->flags && insn_writes(insn, path->compared.holder))
    path->compared.holder = NO_REGISTER;
  path->known &= ~insn_hard_writes(insn);
  if (is_integer)
    learn(path, set->target->reg, register_fact_written(value));
}

/* Runs from `first` up to the block's branch. Gives that one's condition, if it is known what that
 * compares. */
static const struct expr *run_to_branch(struct path *path, const struct block *block,
                                        const struct insn *first, struct comparison *tested) {
  for (const struct insn *insn = first; insn != block->last; insn = insn->next)
    run(path, insn);
  const struct insn *last = block->last;
  if (!last || !last->effect_count || last->effects[0].kind != EFFECT_BRANCH ||
      !expr_is_condition(last->effects[0].value->code))
    return NULL;
  const struct expr *condition = last->effects[0].value;
  const struct expr *flags = condition->operand[0];
  if (flags->flag_mode &&
      !(path->flags && flags->code == EXPR_REG && flags->reg == path->flags->reg &&
        flags_answer(path->graph, path->flag_mode, flags->flag_mode, condition->code)))
    return NULL;
  *tested = flags->flag_mode ? path->compared : compare(path, condition);
  return condition;
}

enum outcome outcome_after(const struct graph *graph, const struct block *from, bool was_taken,
                           const struct block *block) {
  struct path path;
  path.graph = graph;
  path.known = 0;
  path.flags = NULL;
  struct comparison tested;
  const struct insn *first = from->last;
  for (unsigned i = 1; i < MOST_INSNS_RUN && first != from->first; i++)
    first = first->previous;
  const struct expr *condition = run_to_branch(&path, from, first, &tested);
  if (condition) {
    const enum expr_code held = was_taken ? condition->code : condition_reversed(condition->code);
    const struct fact shown = fact_assume(held, tested.operands[0], tested.operands[1]);
    learn(&path, tested.holder, register_fact_refine(read_register(&path, tested.holder), shown));
    if (condition->operand[0]->flag_mode)
      path.compared.operands[0] = shown;
  }
  if (from->last)
    run(&path, from->last);
  condition = run_to_branch(&path, block, block->first, &tested);
  if (condition && fact_always(condition->code, tested.operands[0], tested.operands[1]))
    return OUTCOME_TAKEN;
  return condition && fact_always(condition_reversed(condition->code), tested.operands[0],
                                  tested.operands[1])
             ? OUTCOME_NOT_TAKEN
             : OUTCOME_OPEN;
}
