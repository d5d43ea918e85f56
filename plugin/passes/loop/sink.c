/* Compute a result that is rarely read where it is read.
 *
 *   before:  loop: mr   r20,r9          after:  loop: addi r9,r9,3
 *                  addi r9,r9,3                       bgt  loop
 *                  bgt  loop                          addi r20,r9,-3
 *
 * The insn is put off through blocks that it alone reaches, as far as a reader or a change of its
 * inputs. It enters no loop, so no path runs it more often than before. */
#include "edit/holding.h"
#include "edit/readers.h"
#include "edit/substitute.h"
#include "passes/peephole.h"
#include "support/bits.h"

enum { MAX_BLOCKS = 32, MAX_COPIES = 4 };

/* The share of its executions that may remain. Each further copy costs bytes, and a reload that
 * comes later is waited for. */
static const double ONE_COPY_SHARE = 0.7, OTHER_SHARE = 0.3;

struct region {
  struct insn *insn;
  reg_id reg;
  const struct expr *value;         /* In terms of the registers at the end of the insn's block. */
  struct block *blocks[MAX_BLOCKS]; /* The result is yet to be computed as each begins. */
  bool computes[MAX_BLOCKS];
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

static bool reaches_block_end(struct arena *arena, struct region *region) {
  for (const struct insn *insn = region->insn->next; insn && region->value; insn = insn->next) {
    if (insn_reads(insn, region->reg) || insn_writes(insn, region->reg) ||
        (insn->opaque && insn_spoils(insn, region->value)))
      return false;
    for (unsigned i = 0; i < insn->write_count && region->value; i++) {
      if (!expr_reads(region->value, insn->writes[i]))
        continue;
      const struct expr *old = unstepped(arena, insn_set_of(insn, insn->writes[i]));
      region->value = old ? expr_substituted(arena, region->value, insn->writes[i], old) : NULL;
    }
  }
  return region->value;
}

static bool stops(const struct region *region, const struct block *block) {
  for (const struct insn *insn = block->first; insn; insn = insn->next)
    if (insn_reads(insn, region->reg) || insn_spoils(insn, region->value))
      return true;
  return false;
}

static bool add_successors(struct region *region, const struct block *block) {
  for (unsigned i = 0; i < block->successor_count; i++) {
    struct block *next = block->successors[i]->to;
    if (!live_at_entry(next, region->reg) || index_in(region, next) < region->count)
      continue;
    if (region->count == MAX_BLOCKS)
      return false;
    if (next != region->insn->block && !block_heads_loop(next)) {
      region->computes[region->count] = stops(region, next);
      region->blocks[region->count++] = next;
    }
  }
  return true;
}

static bool hands_on(const struct region *region, const struct block *block) {
  for (unsigned i = 0; i < block->successor_count; i++)
    if (live_at_entry(block->successors[i]->to, region->reg) &&
        index_in(region, block->successors[i]->to) == region->count)
      return false;
  return true;
}

static bool belongs(const struct region *region, unsigned index) {
  const struct block *block = region->blocks[index];
  for (unsigned i = 0; i < block->predecessor_count; i++) {
    const struct block *from = block->predecessors[i]->from;
    const unsigned place = index_in(region, from);
    if (from != region->insn->block && (place == region->count || region->computes[place]))
      return false;
  }
  return !region->computes[index] || (block->origin && (!block->first || block->first->origin));
}

static bool find_region(struct region *region) {
  if (!add_successors(region, region->insn->block))
    return false;
  for (unsigned i = 0; i < region->count; i++)
    if (!region->computes[i])
      add_successors(region, region->blocks[i]);
  for (unsigned i = 0; i < region->count;) {
    if (!belongs(region, i)) {
      region->blocks[i] = region->blocks[--region->count];
      region->computes[i] = region->computes[region->count];
    } else if (!region->computes[i] && !hands_on(region, region->blocks[i])) {
      region->computes[i] = true;
    } else {
      i++;
      continue;
    }
    i = 0;
  }
  return region->count && hands_on(region, region->insn->block);
}

static bool pays(const struct region *region) {
  double frequency = 0;
  unsigned copies = 0;
  for (unsigned i = 0; i < region->count; i++) {
    frequency += region->computes[i] ? region->blocks[i]->frequency : 0;
    copies += region->computes[i];
  }
  const struct block *block = region->insn->block;
  const bool is_free = copies == 1 && !(region->insn->traits & TRAIT_LOADS);
  return copies <= (block->for_size ? 1 : MAX_COPIES) &&
         frequency <= block->frequency * (is_free ? ONE_COPY_SHARE : OTHER_SHARE);
}

static bool sink(struct editor *editor, struct insn *insn) {
  struct graph *graph = editor->graph;
  const struct effect *effect = insn_move(insn) ? insn_move(insn) : insn_single_set(insn);
  if (!effect || insn->block->successor_count == 0 ||
      insn->traits & (TRAIT_FRAME_CODE | TRAIT_READS_POOL) || !can_be_held(graph, effect->target) ||
      !can_be_held(graph, effect->value))
    return false;
  struct region region = {.insn = insn, .reg = effect->target->reg, .value = effect->value};
  if (!reaches_block_end(graph->arena, &region) || !find_region(&region) || !pays(&region))
    return false;
  struct edit edit = edit_begin(graph);
  edit_remove(&edit, insn);
  const struct expr *stand_in = region.value;
  for (unsigned i = 0; i < insn->read_count; i++) /* An invariant names a slot as a register. */
    stand_in = expr_rename(graph->arena, stand_in, insn->reads[i], insn->reads[i]);
  for (unsigned i = 0; i < region.count; i++) {
    relate_stand_in(&edit, region.blocks[i], region.reg, stand_in, 0);
    if (region.computes[i])
      edit_insert_at_start(
          &edit, region.blocks[i],
          editor_select(editor, &(struct effect){effect->kind, effect->target, region.value, false},
                        1));
  }
  return editor_commit(editor, &edit, "loop.sunk");
}

const struct peephole loop_sink = {
    .rewrites = {"loop.sunk"},
    .operators = ANY_OPERATOR,
    .needs_allocation = true,
    .apply = sink,
};
