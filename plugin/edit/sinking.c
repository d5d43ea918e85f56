/* The insn is put off through blocks that it alone reaches, as far as a reader or a change of its
 * inputs. No path then runs it more often than before. */
#include "edit/sinking.h"

#include "edit/holding.h"
#include "edit/readers.h"
#include "edit/substitute.h"
#include "support/bitmap.h"
#include "support/stack.h"

enum { MAX_BLOCKS = 48, MAX_COPIES = 4 };

/* The share of its executions that may remain. Each further copy costs bytes, and a reload that
 * comes later is waited for. */
static const double ONE_COPY_SHARE = 0.7, OTHER_SHARE = 0.3;

struct region {
  const struct graph *graph;
  struct insn *insn;
  const struct effect *effect;
  reg_id reg;
  const struct expr *value;         /* In terms of the registers at the end of the insn's block. */
  struct block *blocks[MAX_BLOCKS]; /* The result is yet to be computed as each begins. */
  /* The value, as each block begins and ends. A block that has none at its end computes it. */
  const struct expr *at_entry[MAX_BLOCKS], *at_exit[MAX_BLOCKS];
  unsigned count;
};

static unsigned index_in(const struct region *region, const struct block *block) {
  unsigned index = 0;
  while (index < region->count && region->blocks[index] != block)
    index++;
  return index;
}

/* What a register held, in terms of what it holds behind an insn that steps it; or null. */
static const struct expr *unstepped(struct arena *arena, const struct effect *set) {
  const struct expr *sum = set ? set->value : NULL;
  if (!sum || sum->code != EXPR_PLUS || !expr_equal(sum->operand[0], set->target) ||
      sum->operand[1]->code != EXPR_CONST)
    return NULL;
  return expr_binary(arena, EXPR_PLUS, sum->width, set->target,
                     expr_const(arena, sum->width, -sum->operand[1]->value));
}

/* The value in terms of the registers at the block's end; or null if it is needed, or lost, before.
 */
static const struct expr *carried(const struct region *region, const struct insn *first,
                                  const struct expr *value) {
  for (const struct insn *insn = first; insn && value; insn = insn->next) {
    if (insn_reads(insn, region->reg) || insn_writes(insn, region->reg) ||
        (insn->opaque && insn_spoils(insn, value)))
      return NULL;
    for (unsigned i = 0; i < insn->write_count && value; i++) {
      if (!expr_reads(value, insn->writes[i]))
        continue;
      const struct expr *old = unstepped(region->graph->arena, insn_set_of(insn, insn->writes[i]));
      value = old ? expr_substituted(region->graph->arena, value, insn->writes[i], old) : NULL;
    }
  }
  return value;
}

static void add_successors(struct region *region, const struct block *block,
                           const struct expr *value) {
  for (unsigned i = 0; i < block->successor_count && region->count < MAX_BLOCKS; i++) {
    struct block *next = block->successors[i]->to;
    if (!live_at_entry(next, region->reg) || next == region->insn->block ||
        index_in(region, next) < region->count)
      continue;
    region->at_entry[region->count] = value;
    region->at_exit[region->count] = carried(region, next->first, value);
    region->blocks[region->count++] = next;
  }
}

static bool hands_on(const struct region *region, const struct block *block) {
  for (unsigned i = 0; i < block->successor_count; i++)
    if (live_at_entry(block->successors[i]->to, region->reg) &&
        index_in(region, block->successors[i]->to) == region->count)
      return false;
  return true;
}

static const struct effect *sinkable_effect(const struct graph *graph, const struct insn *insn) {
  const struct effect *effect = insn_move(insn) ? insn_move(insn) : insn_single_set(insn);
  return effect && !(insn->traits & (TRAIT_FRAME_CODE | TRAIT_READS_POOL)) &&
                 (effect->value->code == EXPR_COMPARE || can_be_held(graph, effect->target)) &&
                 can_be_held(graph, effect->value)
             ? effect
             : NULL;
}

/* On an edge from outside the region: an insn that gives the same value for this edge alone, as the
 * copy of a loop's first trip does; or null. It sinks too. */
static struct insn *sibling_on(const struct region *region, const struct flow_edge *edge,
                               const struct expr *value) {
  const struct block *from = edge->from;
  if (from == region->insn->block || index_in(region, from) < region->count)
    return NULL;
  for (unsigned i = 0; i < from->successor_count; i++)
    if (from->successors[i] != edge && live_at_entry(from->successors[i]->to, region->reg))
      return NULL;
  struct insn *writer = block_last_writer(from, region->reg);
  const struct effect *effect = writer ? sinkable_effect(region->graph, writer) : NULL;
  const struct expr *own = effect && expr_equal(effect->target, region->effect->target)
                               ? carried(region, writer->next, effect->value)
                               : NULL;
  return own && expr_equal(own, value) ? writer : NULL;
}

static bool belongs(const struct region *region, unsigned index) {
  const struct block *block = region->blocks[index];
  for (unsigned i = 0; i < block->predecessor_count; i++) {
    const struct block *from = block->predecessors[i]->from;
    const unsigned place = index_in(region, from);
    const struct expr *value = from == region->insn->block ? region->value
                               : place < region->count     ? region->at_exit[place]
                                                           : NULL;
    if (value ? !expr_equal(value, region->at_entry[index])
              : !sibling_on(region, block->predecessors[i], region->at_entry[index]))
      return false;
  }
  return region->at_exit[index] || (block->origin && (!block->first || block->first->origin));
}

static bool find_region(struct region *region) {
  add_successors(region, region->insn->block, region->value);
  for (unsigned i = 0; i < region->count; i++)
    if (region->at_exit[i])
      add_successors(region, region->blocks[i], region->at_exit[i]);
  for (unsigned i = 0; i < region->count;) {
    if (!belongs(region, i)) {
      region->blocks[i] = region->blocks[--region->count];
      region->at_entry[i] = region->at_entry[region->count];
      region->at_exit[i] = region->at_exit[region->count];
    } else if (region->at_exit[i] && !hands_on(region, region->blocks[i])) {
      region->at_exit[i] = NULL;
    } else {
      i++;
      continue;
    }
    i = 0;
  }
  return region->count && hands_on(region, region->insn->block);
}

/* Liveness may outlast a slot's last reader in a loop, and the checker admits only a store that is
 * read. */
static bool is_read_from(const struct graph *graph, const struct block *start, reg_id slot) {
  uint64_t *is_seen = bitmap_create(graph->arena, graph->block_count);
  STACK(const struct block *) work = {0};
  for (STACK_PUSH(graph->arena, work) = start; work.count;) {
    const struct block *block = work.items[--work.count];
    const struct insn *insn = block->first;
    while (insn && !insn_reads(insn, slot) && !insn_writes(insn, slot))
      insn = insn->next;
    if (insn && insn_reads(insn, slot))
      return true;
    for (unsigned i = 0; !insn && i < block->successor_count; i++)
      if (live_at_entry(block->successors[i]->to, slot) &&
          bitmap_add(is_seen, block->successors[i]->to->index))
        STACK_PUSH(graph->arena, work) = block->successors[i]->to;
  }
  return false;
}

static bool pays(const struct region *region) {
  double frequency = 0;
  unsigned copies = 0, siblings = 0;
  for (unsigned i = 0; i < region->count; i++) {
    frequency += region->at_exit[i] ? 0 : region->blocks[i]->frequency;
    copies += !region->at_exit[i];
    for (unsigned p = 0; p < region->blocks[i]->predecessor_count; p++) {
      const struct flow_edge *edge = region->blocks[i]->predecessors[p];
      if (sibling_on(region, edge, region->at_entry[i])) {
        frequency -= edge->frequency;
        siblings++;
      }
    }
  }
  const struct block *block = region->insn->block;
  const bool is_free = copies == 1 && !(region->insn->traits & TRAIT_LOADS);
  return copies <= siblings + (block->for_size ? 1 : MAX_COPIES) &&
         frequency <= block->frequency * (is_free ? ONE_COPY_SHARE : OTHER_SHARE);
}

bool sink_to_readers(struct editor *editor, struct insn *insn, const char *rewrite) {
  struct graph *graph = editor->graph;
  const struct effect *effect = sinkable_effect(graph, insn);
  if (!effect)
    return false;
  struct region region;
  region.graph = graph;
  region.effect = effect;
  region.insn = insn;
  region.reg = effect->target->reg;
  region.count = 0;
  region.value = carried(&region, insn->next, effect->value);
  if (!region.value || !find_region(&region) || !pays(&region))
    return false;
  struct edit edit = edit_begin(graph);
  edit.keeps_values = register_is_hard(region.reg);
  edit.repurposed = hard_registers_of(&region.reg, 1);
  edit_remove(&edit, insn);
  for (unsigned i = 0; i < region.count; i++) {
    for (unsigned p = 0; p < region.blocks[i]->predecessor_count; p++) {
      struct insn *sibling =
          sibling_on(&region, region.blocks[i]->predecessors[p], region.at_entry[i]);
      if (sibling)
        edit_remove(&edit, sibling);
    }
    const struct expr *stand_in = region.at_entry[i];
    for (unsigned r = 0; r < insn->read_count; r++) /* An invariant names a slot as a register. */
      stand_in = expr_rename(graph->arena, stand_in, insn->reads[r], insn->reads[r]);
    relate_stand_in(&edit, region.blocks[i], region.reg, stand_in, 0);
    const struct effect later = {effect->kind, effect->target, region.at_entry[i], false};
    edit.failed |= !region.at_exit[i] && effect->kind == EFFECT_STORE &&
                   !is_read_from(graph, region.blocks[i], region.reg);
    if (!region.at_exit[i])
      edit_insert_at_start(&edit, region.blocks[i], editor_select(editor, &later, 1));
  }
  return editor_commit(editor, &edit, rewrite);
}
