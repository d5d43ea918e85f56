/* Reads the solvers' tables. A question about the middle of a block walks to the nearest answer. */
#include "analysis/tables.h"
#include "support/bits.h"

/* After `last`, or at the entry if that is null. */
static shared_fact fact_behind(const struct block *block, const struct insn *last, reg_id reg) {
  while (last && !insn_writes(last, reg))
    last = last->previous;
  if (!last) {
    const struct slot *slot = slots_find(&block->facts->entry, reg);
    return slot ? slot->fact : NULL;
  }
  const unsigned index = register_index(last->writes, last->write_count, reg);
  return index < last->write_count ? last->facts->written[index].fact : NULL;
}

struct register_fact fact_at_entry(const struct block *block, reg_id reg) {
  return fact_value(block->facts->owner->keeps_values ? fact_behind(block, NULL, reg) : NULL);
}

struct register_fact fact_at_exit(const struct block *block, reg_id reg) {
  return fact_value(fact_behind(block, block->last, reg));
}

struct register_fact fact_before(const struct insn *insn, reg_id reg) {
  const unsigned index = register_index(insn->reads, insn->read_count, reg);
  return fact_value(index < insn->read_count ? insn->facts->inputs[index]
                                             : fact_behind(insn->block, insn->previous, reg));
}

struct register_fact fact_after(const struct insn *insn, reg_id reg) {
  return fact_value(fact_behind(insn->block, insn, reg));
}

struct register_fact fact_on_edge(const struct flow_edge *edge, reg_id reg) {
  return fact_value(fact_along(edge, reg, fact_behind(edge->from, edge->from->last, reg)));
}

static struct register_fact read_before(const void *insn, reg_id reg) {
  return fact_before(insn, reg);
}

struct fact fact_of(const struct insn *insn, const struct expr *expr) {
  return fact_evaluate(expr, read_before, insn);
}

struct need {
  bool live;
  uint64_t demand;
};

static struct need need_at_end(const struct block *block, const struct slots *end, reg_id reg) {
  if (is_fixed(block->facts->owner->graph, reg))
    return (struct need){true, UINT64_MAX};
  const struct slot *slot = slots_find(end, reg);
  return (struct need){slot != NULL, slot ? slot->demand : 0};
}

uint64_t demand_by(const struct insn *insn, reg_id reg) {
  const unsigned index = register_index(insn->reads, insn->read_count, reg);
  return index < insn->read_count ? insn->facts->read_demand[index] : 0;
}

/* In front of `first`, or at the exit if that is null. */
static struct need need_ahead(const struct block *block, const struct insn *first, reg_id reg) {
  struct need need = {false, 0};
  if (is_fixed(block->facts->owner->graph, reg))
    first = NULL;
  for (const struct insn *insn = first; insn; insn = insn->next) {
    if (insn_reads(insn, reg))
      need = (struct need){true, need.demand | demand_by(insn, reg)};
    if (insn_writes(insn, reg))
      return need;
  }
  const struct need later = need_at_end(block, &block->facts->exit, reg);
  return (struct need){need.live || later.live, need.demand | later.demand};
}

static struct need need_after(const struct insn *insn, reg_id reg) {
  const unsigned index = register_index(insn->writes, insn->write_count, reg);
  if (insn->opaque || index == insn->write_count)
    return need_ahead(insn->block, insn->next, reg);
  return (struct need){insn->facts->written[index].live, insn->facts->written[index].demand};
}

uint64_t demand_at_entry(const struct block *block, reg_id reg) {
  return need_at_end(block, &block->facts->entry, reg).demand;
}

uint64_t demand_at_exit(const struct block *block, reg_id reg) {
  return need_ahead(block, NULL, reg).demand;
}

uint64_t demand_before(const struct insn *insn, reg_id reg) {
  return need_ahead(insn->block, insn, reg).demand;
}

uint64_t demand_after(const struct insn *insn, reg_id reg) { return need_after(insn, reg).demand; }

uint64_t demand_throughout(const struct insn *insn, reg_id reg) {
  return insn->facts->written[register_index(insn->writes, insn->write_count, reg)].steady;
}

bool live_at_entry(const struct block *block, reg_id reg) {
  return need_at_end(block, &block->facts->entry, reg).live;
}

bool live_at_exit(const struct block *block, reg_id reg) {
  return need_ahead(block, NULL, reg).live;
}

bool live_before(const struct insn *insn, reg_id reg) {
  return need_ahead(insn->block, insn, reg).live;
}

bool live_after(const struct insn *insn, reg_id reg) { return need_after(insn, reg).live; }

uint64_t live_hard_registers_after(const struct insn *insn) {
  const struct slots *exit = &insn->block->facts->exit;
  uint64_t live = 0;
  for (unsigned i = 0; i < exit->count && register_is_hard(exit->items[i].reg); i++)
    live |= single_bit(exit->items[i].reg);
  for (const struct insn *later = insn->block->last; later != insn; later = later->previous)
    live = (live & ~insn_hard_writes(later)) | hard_registers_of(later->reads, later->read_count);
  return live;
}

bool has_live_result(const struct insn *insn) {
  for (unsigned i = 0; i < insn->write_count; i++)
    if (insn->facts->written[i].live)
      return true;
  return false;
}

unsigned live_count_at_entry(const struct block *block) { return block->facts->entry.count; }

reg_id live_register_at_entry(const struct block *block, unsigned index) {
  return block->facts->entry.items[index].reg;
}
