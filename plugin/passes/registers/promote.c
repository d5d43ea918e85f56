/* Move a spilled value into a register that is idle for all of its life.
 *
 *   before:  stg  r1,168(r15)           after:  lgr  r12,r1
 *            ...                                ...
 *            lg   r2,168(r15)                   lgr  r2,r12
 *
 * No insn is added, and coalescing then removes most of the copies. The busiest go first. */
#include "passes/registers/promote.h"

#include "passes/registers/recolour.h"
#include "support/bitmap.h"

#include <stdlib.h>

enum { BLOCK_LIMIT = 1500, REGISTERS_TRIED = 2 };

const char PROMOTED_SLOT[] = "registers.promoted";

struct candidate {
  struct insn *spill;
  reg_id slot;
  double frequency;
};

static bool find_web(struct web *web, const struct graph *graph, struct insn *spill, reg_id slot) {
  *web = (struct web){slot, NO_REGISTER, true, .block_limit = BLOCK_LIMIT};
  return web_find(web, graph, spill->block, spill);
}

static reg_id home_written(const struct graph *graph, const struct insn *insn) {
  for (unsigned i = 0; i < insn->write_count && !insn->opaque; i++)
    if (holds_spills(graph, insn->writes[i]))
      return insn->writes[i];
  return NO_REGISTER;
}

/* Its frequency is 0 if it cannot be promoted. */
static struct candidate weigh(const struct graph *graph, struct insn *spill, uint64_t *is_seen) {
  const struct arena_mark mark = arena_mark(graph->arena);
  struct candidate candidate = {spill, home_written(graph, spill), 0};
  struct web web;
  const bool is_free = find_web(&web, graph, spill, candidate.slot);
  for (unsigned i = 0; i < web.members.count; i++) {
    const struct insn *insn = web.members.items[i].insn;
    bitmap_add(is_seen, insn->id);
    candidate.frequency += is_free ? insn->block->frequency : 0;
  }
  arena_rewind(graph->arena, &mark);
  return candidate;
}

static int busier_first(const void *left, const void *right) {
  const struct candidate *a = left, *b = right;
  return a->frequency != b->frequency ? (a->frequency < b->frequency ? 1 : -1)
                                      : (int)a->spill->id - (int)b->spill->id;
}

static bool promote(struct editor *editor, const struct candidate *candidate) {
  struct web web;
  if (!candidate->spill->block || !find_web(&web, editor->graph, candidate->spill, candidate->slot))
    return false;
  uint64_t tried = 0;
  for (unsigned i = 0; i < REGISTERS_TRIED; i++) {
    const reg_id reg = choose_register(editor->graph, &web, tried);
    if (reg == NO_REGISTER)
      return false;
    struct edit edit = edit_recolouring(editor, &(struct recolouring){&web, reg}, 1);
    if (editor_commit(editor, &edit, PROMOTED_SLOT))
      return true;
    tried |= single_bit(reg);
  }
  return false;
}

void promote_slots(struct editor *editor) {
  const struct graph *graph = editor->graph;
  uint64_t *is_seen = bitmap_create(graph->arena, graph->insn_count);
  STACK(struct candidate) candidates = {0};
  for (unsigned b = 0; b < graph->block_count; b++) {
    for (struct insn *insn = graph->blocks[b]->first; insn; insn = insn->next) {
      if (home_written(graph, insn) == NO_REGISTER || bitmap_has(is_seen, insn->id))
        continue;
      const struct candidate candidate = weigh(graph, insn, is_seen);
      if (candidate.frequency > 0)
        STACK_PUSH(graph->arena, candidates) = candidate;
    }
  }
  if (candidates.count)
    qsort(candidates.items, candidates.count, sizeof(struct candidate), busier_first);
  for (unsigned i = 0; i < candidates.count; i++) {
    const struct arena_mark mark = arena_mark(graph->arena);
    if (!promote(editor, &candidates.items[i]))
      arena_rewind(graph->arena, &mark);
  }
}
