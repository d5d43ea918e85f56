#include "analysis/uses.h"

#include "analysis/facts.h"

static bool follow(struct live_range *range, const struct block *block, struct insn *first) {
  for (struct insn *insn = first; insn; insn = insn->next) {
    if (insn_reads(insn, range->reg)) {
      if (insn == range->start || range->use_count == MAX_USES)
        return false;
      range->uses[range->use_count++] = insn;
    }
    if (insn_writes(insn, range->reg))
      return true;
  }
  for (unsigned i = 0; i < block->successor_count; i++) {
    struct block *next = block->successors[i]->to;
    if (!live_at_entry(next, range->reg) || block_is_among(next, range->blocks, range->block_count))
      continue;
    if (next == range->start->block || range->block_count == MAX_RANGE_BLOCKS)
      return false;
    range->blocks[range->block_count++] = next;
  }
  return true;
}

static bool hands_on(const struct live_range *range, const struct flow_edge *edge) {
  if (edge->kind == EDGE_IRREGULAR)
    return false;
  if (edge->from == range->start->block)
    return !written_between(range->start, NULL, range->reg);
  return block_is_among(edge->from, range->blocks, range->block_count) &&
         !block_writes_register(edge->from, range->reg);
}

bool live_range_find(struct live_range *range, struct insn *start, reg_id reg) {
  range->start = start;
  range->reg = reg;
  range->use_count = range->block_count = 0;
  if (!follow(range, start->block, start->next))
    return false;
  for (unsigned i = 0; i < range->block_count; i++)
    if (!follow(range, range->blocks[i], range->blocks[i]->first))
      return false;
  for (unsigned i = 0; i < range->block_count; i++)
    for (unsigned p = 0; p < range->blocks[i]->predecessor_count; p++)
      if (!hands_on(range, range->blocks[i]->predecessors[p]))
        return false;
  return true;
}

static bool sees_write_from(const struct live_range *range, const struct insn *first,
                            reg_id other) {
  for (const struct insn *insn = first; insn && !insn_writes(insn, range->reg); insn = insn->next)
    if (insn_writes(insn, other))
      return live_after(insn, range->reg);
  return false;
}

bool live_range_sees_write(const struct live_range *range, reg_id other) {
  for (unsigned i = 0; i < range->block_count; i++)
    if (sees_write_from(range, range->blocks[i]->first, other))
      return true;
  return sees_write_from(range, range->start->next, other);
}
