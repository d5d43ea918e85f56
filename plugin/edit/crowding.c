/* In a block with more values than registers, each further value that an edit keeps alive costs a
 * spill and a reload. Where most values are spilled, so does widening one: a narrow value can be
 * extended as it is reloaded, and used straight from memory. */
#include "edit/crowding.h"

#include "analysis/pressure.h"

enum { SPILL_AND_RELOAD = 2, MOSTLY_SPILLED = 2 };

/* Counted when first asked for. Edits change it little. */
static unsigned pressure_in(struct editor *editor, const struct block *block) {
  static const char owner;
  unsigned *known = editor_workspace(editor, &owner, editor->graph->block_count * sizeof *known);
  if (!known[block->index])
    known[block->index] = 1 + block_pressure(editor->graph, block);
  return known[block->index] - 1;
}

static bool is_pseudo(const struct graph *graph, reg_id reg) {
  return !register_is_hard(reg) && graph->registers[reg].kind == REGISTER_GENERAL;
}

static bool adds_write(const struct gap *gap, unsigned count, reg_id reg) {
  for (unsigned i = 0; i < count; i++)
    if (insn_writes(gap->added[i], reg))
      return true;
  return false;
}

/* Those that it reads beyond their last use, less those that it no longer computes. */
static int added_values(const struct graph *graph, const struct block *block,
                        const struct gap *gap) {
  int count = 0;
  for (unsigned a = 0; a < gap->added_count; a++) {
    for (unsigned i = 0; i < gap->added[a]->read_count; i++) {
      const reg_id reg = gap->added[a]->reads[i];
      count += is_pseudo(graph, reg) && !adds_write(gap, a, reg) &&
               !(gap->removed ? live_before(gap->removed, reg) : live_at_exit(block, reg));
    }
  }
  for (const struct insn *gone = gap->removed; gone != gap->following; gone = gone->next)
    for (unsigned i = 0; i < gone->write_count; i++)
      count -=
          is_pseudo(graph, gone->writes[i]) && !adds_write(gap, gap->added_count, gone->writes[i]);
  return count;
}

static int widened_values(const struct graph *graph, const struct gap *gap) {
  int count = 0;
  for (unsigned a = 0; a < gap->added_count; a++) {
    const struct effect *set = insn_single_set(gap->added[a]);
    count += set && is_pseudo(graph, set->target->reg) &&
             set->target->width > graph->registers[set->target->reg].width;
  }
  return count;
}

double added_spills(struct editor *editor, const struct edit *edit) {
  const struct graph *graph = editor->graph;
  double spills = 0, busiest = 0;
  int values = 0;
  for (unsigned r = 0; r < edit->revision_count && graph->stage == STAGE_EARLY; r++) {
    const struct block *block = edit->revisions[r].block;
    int added = 0, widened = 0;
    for (struct gap gap = {0}; revision_next_gap(&edit->revisions[r], &gap);) {
      added += added_values(graph, block, &gap);
      widened += widened_values(graph, &gap);
    }
    values += added;
    const unsigned pressure = added > 0 || widened ? pressure_in(editor, block) : 0;
    if (added > 0 && pressure > graph->allocatable_count && block->frequency > busiest)
      busiest = block->frequency;
    spills += pressure > MOSTLY_SPILLED * graph->allocatable_count ? widened * block->frequency : 0;
  }
  return SPILL_AND_RELOAD * (spills + (values > 0 ? values * busiest : 0));
}
