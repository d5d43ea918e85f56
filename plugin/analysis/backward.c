/* Liveness and demanded bits, from each block's successors back to its entry.
 *
 * After an edit both may grow and shrink at once. That could circle a loop for ever, so a loop
 * header may shrink only on its first visit of an update. */
#include "analysis/tables.h"
#include "support/bits.h"

static struct cell *cell_of(struct facts *facts, reg_id reg) {
  struct cell *cell = &facts->cells[reg];
  if (cell->stamp != facts->stamp) {
    cell->stamp = facts->stamp;
    cell->live = false;
    cell->demand = 0;
  }
  return cell;
}

static void add_demand(const struct insn *insn, const struct expr *expr, uint64_t demand) {
  demand &= low_mask(expr->width);
  if (expr_location(expr) != NO_REGISTER)
    insn->facts->read_demand[register_index(insn->reads, insn->read_count, expr->reg)] |=
        expr->flag_mode && demand ? UINT64_MAX : demand;
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (expr->operand[i]->code != EXPR_CONST)
      add_demand(insn, expr->operand[i], demand_of_operand(expr, i, demand));
}

static void find_read_demands(const struct graph *graph, const struct insn *insn) {
  for (unsigned i = 0; i < insn->read_count; i++)
    insn->facts->read_demand[i] = insn->opaque ? low_mask(opaque_read_width(graph, insn, i)) : 0;
  for (unsigned i = 0; i < insn->effect_count; i++) {
    const struct effect *effect = &insn->effects[i];
    if (effect->kind == EFFECT_SET || expr_is_slot(effect->target)) {
      const unsigned index = register_index(insn->writes, insn->write_count, effect->target->reg);
      add_demand(insn, effect->value,
                 insn->never_overflows ? UINT64_MAX : insn->facts->written[index].demand);
    } else if (effect->kind != EFFECT_CLOBBER) {
      add_demand(insn, effect->target, UINT64_MAX);
      add_demand(insn, effect->value, UINT64_MAX);
    }
  }
}

static void kill(struct facts *facts, reg_id reg) { facts->cells[reg].stamp = 0; }

static void step_back(struct facts *facts, struct insn *insn) {
  struct insn_facts *table = insn->facts;
  bool unchanged = table->solved;
  for (unsigned i = 0; i < insn->write_count; i++) {
    const struct cell *cell = cell_of(facts, insn->writes[i]);
    unchanged &= table->written[i].demand == cell->demand && table->written[i].live == cell->live;
    table->written[i].demand = cell->demand;
    table->written[i].live = cell->live;
    kill(facts, insn->writes[i]);
  }
  for (uint64_t rest = insn->call_clobbers; rest; rest &= rest - 1)
    kill(facts, trailing_zeros(rest));
  if (!unchanged)
    find_read_demands(facts->graph, insn);
  if (!unchanged && facts->update_count)
    insn_touch(insn);
  table->solved = true;
  for (unsigned i = 0; i < insn->read_count; i++) {
    struct cell *cell = cell_of(facts, insn->reads[i]);
    cell->live = true;
    cell->demand |= table->read_demand[i];
  }
}

static void append(struct slots *slots, reg_id reg, uint64_t demand) {
  slots->items[slots->count].reg = reg;
  slots->items[slots->count++].demand = demand;
}

/* Adds `more` to facts->spare[0]. */
static void merge(struct facts *facts, const struct slots *more) {
  const struct slots some = facts->spare[0];
  struct slots *all = &facts->spare[1];
  all->count = 0;
  slots_reserve(facts, all, some.count + more->count);
  for (unsigned i = 0, j = 0; i < some.count || j < more->count;) {
    const reg_id left = i < some.count ? some.items[i].reg : NO_REGISTER;
    const reg_id right = j < more->count ? more->items[j].reg : NO_REGISTER;
    const uint64_t left_demand = left <= right ? some.items[i++].demand : 0;
    const uint64_t right_demand = right <= left ? more->items[j++].demand : 0;
    append(all, left < right ? left : right, left_demand | right_demand);
  }
  facts->spare[0] = *all;
  facts->spare[1] = some;
}

/* Makes facts->spare[0] one end of the block, keeping the forward facts of the registers that
 * stay. Says whether anything changed. */
static bool store(struct facts *facts, const struct block *block, struct slots *end) {
  struct slots *next = &facts->spare[0];
  bool same_registers = next->count == end->count;
  bool changed = false;
  for (unsigned i = 0; same_registers && i < next->count; i++) {
    same_registers = next->items[i].reg == end->items[i].reg;
    changed |= next->items[i].demand != end->items[i].demand;
    end->items[i].demand = next->items[i].demand;
  }
  if (same_registers)
    return changed;
  bool gained = false;
  for (unsigned i = 0, old = 0; i < next->count; i++) {
    struct slot *slot = &next->items[i];
    while (old < end->count && end->items[old].reg < slot->reg)
      old++;
    const bool stays = old < end->count && end->items[old].reg == slot->reg;
    gained |= !stays;
    slot->reached = stays && end->items[old].reached;
    slot->fact = stays ? end->items[old].fact : NULL;
  }
  end->count = 0;
  slots_reserve(facts, end, next->count);
  for (; end->count < next->count; end->count++)
    end->items[end->count] = next->items[end->count];
  if (gained)
    queue_add(&facts->forward, block);
  return true;
}

/* Lists in facts->spare[0] the registers whose cells are live. */
static void gather_live(struct facts *facts, const struct block_facts *table) {
  struct slots *live = &facts->spare[0];
  live->count = 0;
  slots_reserve(facts, live, table->exit.count + table->read_count);
  for (unsigned i = 0, j = 0; i < table->exit.count || j < table->read_count;) {
    const reg_id left = i < table->exit.count ? table->exit.items[i].reg : NO_REGISTER;
    const reg_id right = j < table->read_count ? table->read[j] : NO_REGISTER;
    const reg_id reg = left < right ? left : right;
    i += left == reg;
    j += right == reg;
    const struct cell *cell = cell_of(facts, reg);
    if (cell->live)
      append(live, reg, cell->demand);
  }
}

static bool covers(const struct slots *exit, const struct slots *entry) {
  for (unsigned i = 0; i < entry->count; i++) {
    const struct slot *slot = slots_find(exit, entry->items[i].reg);
    if (!slot || entry->items[i].demand & ~slot->demand)
      return false;
  }
  return true;
}

static void visit(struct facts *facts, const struct block *block) {
  struct block_facts *table = block->facts;
  facts->spare[0].count = 0;
  for (unsigned i = 0; i < block->successor_count; i++)
    merge(facts, &block->successors[i]->to->facts->entry);
  store(facts, block, &table->exit);

  facts->stamp++;
  for (unsigned i = 0; i < table->exit.count; i++) {
    struct cell *cell = cell_of(facts, table->exit.items[i].reg);
    cell->live = true;
    cell->demand = table->exit.items[i].demand;
  }
  for (struct insn *insn = block->last; insn; insn = insn->previous)
    step_back(facts, insn);

  gather_live(facts, table);
  if (block_heads_loop(block) && table->shrunk_in == facts->update_count)
    merge(facts, &table->entry);
  table->shrunk_in = facts->update_count;
  if (!store(facts, block, &table->entry))
    return;
  for (unsigned i = 0; i < block->predecessor_count; i++) {
    const struct block *from = block->predecessors[i]->from;
    if (passes_on_gains(facts, from->successor_count) || !covers(&from->facts->exit, &table->entry))
      queue_add(&facts->backward, from);
  }
}

bool solve_backward(struct facts *facts, size_t slot_limit) {
  unsigned index = 0;
  for (facts->visit_count = 0; queue_take(&facts->backward, false, &index); facts->visit_count++) {
    visit(facts, facts->graph->blocks[index]);
    queue_add(&facts->visited, facts->graph->blocks[index]);
    if (facts->slot_total > slot_limit)
      return false;
  }
  return true;
}
