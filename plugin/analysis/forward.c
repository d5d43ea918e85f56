/* Known bits and ranges, from each block's predecessors on to its exit.
 *
 * Blocks are visited in reverse postorder, and a back edge counts only once its source has been
 * reached, so a loop starts from the best case. Loop headers only ever widen. */
#include "analysis/tables.h"
#include "support/bits.h"

static shared_fact cell_fact(const struct facts *facts, reg_id reg) {
  return facts->cells[reg].stamp == facts->stamp ? facts->cells[reg].fact : NULL;
}

static struct register_fact read_cell(const void *facts, reg_id reg) {
  return fact_value(cell_fact(facts, reg));
}

static void write_cell(struct facts *facts, reg_id reg, shared_fact fact) {
  facts->cells[reg].stamp = facts->stamp;
  facts->cells[reg].fact = fact;
}

struct fact fact_evaluate(const struct expr *expr, register_reader *read, const void *context) {
  if (expr->code == EXPR_CONST)
    return fact_constant(expr->width, expr->value);
  if (expr_location(expr) != NO_REGISTER && !expr->flag_mode)
    return register_fact_read(read(context, expr->reg), expr->width);
  if (expr->code == EXPR_MEM || expr->code == EXPR_OTHER || expr->flag_mode)
    return fact_unknown(expr->width);
  struct fact operands[EXPR_MAX_OPERANDS];
  for (unsigned i = 0; i < expr->operand_count; i++)
    operands[i] = fact_evaluate(expr->operand[i], read, context);
  return fact_of_operator(expr, operands);
}

static struct fact without_overflow(const struct expr *expr, register_reader *read,
                                    const void *context) {
  struct expr wide = *expr;
  wide.width = 64;
  struct fact operands[EXPR_MAX_OPERANDS];
  for (unsigned i = 0; i < expr->operand_count; i++)
    operands[i] = fact_extend(fact_evaluate(expr->operand[i], read, context), 64, true);
  struct fact exact = fact_extend(fact_unknown(32), 64, true);
  fact_meet(&exact, fact_of_operator(&wide, operands));
  return fact_truncate(exact, expr->width);
}

static struct register_fact extended_by_abi(const struct abi_extension *abi, unsigned word_width) {
  const struct expr narrow = {.code = EXPR_REG, .width = abi->width};
  const struct expr extension = {.code = abi->is_signed ? EXPR_SIGN_EXTEND : EXPR_ZERO_EXTEND,
                                 .width = (uint8_t)word_width,
                                 .operand_count = 1,
                                 .operand = {&narrow}};
  const struct fact operand = fact_unknown(abi->width);
  return register_fact_written(fact_of_operator(&extension, &operand));
}

static shared_fact result(const struct facts *facts, const struct insn *insn, unsigned index) {
  const reg_id reg = insn->writes[index];
  const shared_fact old = insn->facts->written[index].fact;
  for (unsigned i = 0; i < insn->abi_extension_count; i++)
    if (insn->abi_extensions[i].reg == reg)
      return share_fact(facts, old,
                        extended_by_abi(&insn->abi_extensions[i], facts->graph->word_width));
  const struct effect *set = insn_definition_of(insn, reg);
  if (!set || set->target->flag_mode)
    return NULL;
  if (insn->never_overflows)
    return share_fact(facts, old,
                      register_fact_written(without_overflow(set->value, read_cell, facts)));
  if (expr_location(set->value) != NO_REGISTER && set->value->width == 64)
    return cell_fact(facts, set->value->reg); /* This keeps the low word's range too. */
  return share_fact(facts, old, register_fact_written(fact_evaluate(set->value, read_cell, facts)));
}

static void step(struct facts *facts, struct insn *insn) {
  struct insn_facts *table = insn->facts;
  bool same_inputs = table->evaluated;
  for (unsigned i = 0; i < insn->read_count; i++) {
    const shared_fact input = cell_fact(facts, insn->reads[i]);
    same_inputs &= table->inputs[i] == input;
    table->inputs[i] = input;
  }
  if (!same_inputs && facts->update_count)
    insn_touch(insn);
  table->evaluated = true;
  for (unsigned i = 0; !same_inputs && i < insn->write_count; i++)
    table->written[i].fact = result(facts, insn, i);
  for (uint64_t rest = insn->call_clobbers; rest; rest &= rest - 1)
    facts->cells[trailing_zeros(rest)].stamp = 0;
  for (unsigned i = 0; i < insn->write_count; i++)
    write_cell(facts, insn->writes[i], table->written[i].fact);
}

shared_fact fact_along(const struct flow_edge *edge, reg_id reg, shared_fact at_exit) {
  if (edge->kind == EDGE_PLAIN || edge->kind == EDGE_IRREGULAR)
    return edge->kind == EDGE_PLAIN ? at_exit : NULL;
  const struct block_facts *table = edge->from->facts;
  const struct refinement *shown = edge->kind == EDGE_TAKEN ? &table->taken : &table->not_taken;
  const unsigned index = register_index(shown->reg, shown->count, reg);
  return index < shown->count ? shown->fact[index] : at_exit;
}

static void join_edge(const struct facts *facts, const struct flow_edge *edge,
                      struct slots *joined) {
  const struct slot *from = edge->from->facts->exit.items;
  for (unsigned i = 0; i < joined->count; i++) {
    struct slot *slot = &joined->items[i];
    while (from->reg != slot->reg)
      from++;
    if (!from->reached || (slot->reached && !slot->fact))
      continue;
    const shared_fact fact = fact_along(edge, slot->reg, from->fact);
    if (!slot->reached || !fact)
      slot->fact = fact;
    else if (!same_fact(slot->fact, fact))
      slot->fact = share_fact(facts, slot->fact, register_fact_join(*slot->fact, *fact));
    slot->reached = true;
  }
}

static void enter(struct facts *facts, const struct block *block) {
  struct slots *entry = &block->facts->entry;
  struct slots *joined = &facts->spare[0];
  joined->count = 0;
  slots_reserve(facts, joined, entry->count);
  for (; joined->count < entry->count; joined->count++)
    joined->items[joined->count] = (struct slot){.reg = entry->items[joined->count].reg};
  for (unsigned i = 0; i < block->predecessor_count; i++)
    join_edge(facts, block->predecessors[i], joined);

  facts->stamp++;
  for (unsigned i = 0; i < entry->count; i++) {
    struct slot *slot = &entry->items[i];
    const shared_fact next = joined->items[i].fact;
    if (!block_heads_loop(block) || !slot->reached || !next)
      slot->fact = same_fact(slot->fact, next) ? slot->fact : next;
    else if (slot->fact && !same_fact(slot->fact, next))
      slot->fact = share_fact(facts, slot->fact, register_fact_widen(*slot->fact, *next));
    slot->reached = true;
    write_cell(facts, slot->reg, slot->fact);
  }
}

static bool weakens_entry(const struct flow_edge *edge) {
  const struct slots *entry = &edge->to->facts->entry;
  for (unsigned i = 0; i < entry->count; i++) {
    const struct slot *slot = &entry->items[i];
    if (slot->reached && !slot->fact)
      continue;
    const shared_fact fact =
        fact_along(edge, slot->reg, slots_find(&edge->from->facts->exit, slot->reg)->fact);
    if (!slot->reached || !fact ||
        !(same_fact(slot->fact, fact) ||
          register_fact_equal(*slot->fact, register_fact_join(*slot->fact, *fact))))
      return true;
  }
  return false;
}

static void visit(struct facts *facts, const struct block *block) {
  enter(facts, block);
  for (struct insn *insn = block->first; insn; insn = insn->next)
    step(facts, insn);

  bool changed = false;
  for (unsigned i = 0; i < block->facts->exit.count; i++) {
    struct slot *slot = &block->facts->exit.items[i];
    const shared_fact fact = cell_fact(facts, slot->reg);
    changed |= !slot->reached || !same_fact(slot->fact, fact);
    slot->fact = fact;
    slot->reached = true;
  }
  changed |= refine_by_branch(block);
  for (unsigned i = 0; changed && i < block->successor_count; i++) {
    const struct flow_edge *edge = block->successors[i];
    if (passes_on_gains(facts, edge->to->predecessor_count) || weakens_entry(edge))
      queue_add(&facts->forward, edge->to);
  }
}

void solve_forward(struct facts *facts) {
  unsigned index = 0;
  for (facts->visit_count = 0; queue_take(&facts->forward, true, &index); facts->visit_count++)
    visit(facts, facts->graph->blocks[index]);
}
