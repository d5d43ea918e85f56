/* Works out where the bits of a tree's members come from. */
#include "passes/rotate/tree.h"

#include "passes/rotate/trace.h"
#include "support/bits.h"

struct reading {
  struct tree *tree;
  const struct insn *insn;
};

/* What is known of an expression, whatever its registers hold. */
static struct fact fact_by_itself(const struct expr *expr) {
  if (expr->code == EXPR_MEM || expr->flag_mode)
    return fact_unknown(expr->width);
  struct fact operands[EXPR_MAX_OPERANDS];
  for (unsigned i = 0; i < expr->operand_count; i++)
    operands[i] = fact_by_itself(expr->operand[i]);
  return fact_of_operator(expr, operands);
}

static uint64_t trusted_bits(const struct tree *tree, struct leaf leaf) {
  if (tree->trust == TRUST_ALL)
    return UINT64_MAX;
  const uint64_t demanded = leaf.writer ? demand_after(leaf.writer, leaf.reg)
                                        : demand_at_entry(leaf.reader->block, leaf.reg);
  const struct effect *set = leaf.writer ? insn_set_of(leaf.writer, leaf.reg) : NULL;
  if (!set || tree->trust == TRUST_DEMANDED)
    return demanded;
  const struct fact fact = fact_by_itself(set->value);
  return demanded | fact.zeros | fact.ones;
}

static struct origins add_source(struct tree *tree, struct leaf leaf, struct source source) {
  struct search *search = tree->search;
  if (!~(source.zeros | source.ones))
    return origins_constant(source.ones, UINT64_MAX);
  if (search->source_count == MAX_SOURCES)
    return origins_lost();
  tree->leaves[search->source_count] = leaf;
  search->sources[search->source_count] = source;
  return origins_source(search->source_count++, source.zeros, source.ones, UINT64_MAX);
}

static struct origins read_register(void *context, const struct expr *read) {
  const reg_id reg = read->reg;
  const struct reading *reading = context;
  struct tree *tree = reading->tree;
  /* All that a member of an earlier block reads or writes comes from the entry to the root's. */
  const bool is_foreign = reading->insn->block != tree->members[0].insn->block;
  const struct leaf leaf = {reg, is_foreign ? NULL : insn_writer_before(reading->insn, reg),
                            reading->insn};
  const bool is_handed_on = tree->only && !is_foreign && !leaf.writer &&
                            tree->only->block != reading->insn->block &&
                            insn_single_set(tree->only)->target->reg == reg;
  const struct member *member = tree_member(tree, is_handed_on ? tree->only : leaf.writer);
  if (member)
    return member->value;
  for (unsigned i = 0; i < tree->search->source_count; i++) {
    const struct source *source = &tree->search->sources[i];
    if (tree->leaves[i].reg == reg && tree->leaves[i].writer == leaf.writer)
      return origins_source(i, source->zeros, source->ones, UINT64_MAX);
  }
  const struct register_fact fact = fact_before(reading->insn, reg);
  const uint64_t trusted = fact.zeros | fact.ones && !is_foreign ? trusted_bits(tree, leaf) : 0;
  tree->met_distrusted |= ((fact.zeros | fact.ones) & ~trusted) != 0;
  return add_source(tree, leaf,
                    (struct source){.zeros = fact.zeros & trusted, .ones = fact.ones & trusted});
}

const struct member *tree_evaluate(struct tree *tree) {
  tree->search->source_count = 0;
  for (unsigned i = tree->member_count; i--;) {
    struct member *member = &tree->members[i];
    struct reading reading = {tree, member->insn};
    member->value = trace(insn_single_set(member->insn)->value, read_register, &reading);
    if (member->value.lost)
      return member;
  }
  return NULL;
}
