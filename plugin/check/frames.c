#include "check/frames.h"

#include "support/bitmap.h"
#include "support/stack.h"

enum save_state { UNTOLD, SAVED, UNSAVED };

/* By the last insn, from `last` back, that tells. Whatever the body already writes is saved. */
static enum save_state state_behind(const struct graph *graph, const struct insn *last,
                                    reg_id reg) {
  for (const struct insn *insn = last; insn; insn = insn->previous) {
    if (insn->opaque && !insn->origin) /* It stands for the caller or the unwinder. */
      continue;
    if (register_index(insn->writes, insn->write_count, reg) < insn->write_count)
      return insn_restores(graph, insn) ? UNSAVED : SAVED;
    if (insn->traits & TRAIT_FRAME_RELATED && insn_reads(insn, reg))
      return SAVED;
  }
  return UNTOLD;
}

static bool is_saved_on_entry(const struct graph *graph, const struct block *block, reg_id reg,
                              uint64_t *saved, long *steps_left) {
  if (saved[block->index] & single_bit(reg))
    return true;
  uint64_t *is_seen = bitmap_create(graph->arena, graph->block_count);
  STACK(const struct block *) seen = {0};
  STACK_PUSH(graph->arena, seen) = block;
  bitmap_add(is_seen, block->index);
  for (unsigned i = 0; i < seen.count; i++) {
    block = seen.items[i];
    if (!block->index || --*steps_left < 0)
      return false;
    for (unsigned p = 0; p < block->predecessor_count; p++) {
      const struct block *from = block->predecessors[p]->from;
      const enum save_state state = state_behind(graph, from->last, reg);
      if (state == UNSAVED)
        return false;
      if (state == UNTOLD && !(saved[from->index] & single_bit(reg)) &&
          bitmap_add(is_seen, from->index))
        STACK_PUSH(graph->arena, seen) = from;
    }
  }
  for (unsigned i = 0; i < seen.count; i++)
    saved[seen.items[i]->index] |= single_bit(reg);
  return true;
}

static bool overwrites_unsaved(const struct edit *edit, const struct block *block,
                               const struct gap *gap, uint64_t *saved, long *steps_left) {
  const struct graph *graph = edit->graph;
  uint64_t written = 0;
  for (unsigned i = 0; i < gap->added_count; i++) {
    const struct insn *insn = gap->added[i], *old = insn->copy_of;
    /* A write that moves within its block passes neither the save nor the restore, or a read would
     * see another value. */
    const uint64_t moved = old && old->block == block ? insn_hard_writes(old) : 0;
    if (!(insn->traits & (TRAIT_FRAME_RELATED | TRAIT_FRAME_CODE)))
      written |= hard_registers_of(insn->writes, insn->write_count) & ~moved;
  }
  for (const struct insn *gone = gap->removed; gone != gap->following; gone = gone->next)
    written &= ~hard_registers_of(gone->writes, gone->write_count);
  for (written &= graph->general_registers & ~graph->scratch_registers; written;
       written &= written - 1) {
    const reg_id reg = trailing_zeros(written);
    const enum save_state state =
        state_behind(graph, gap->following ? gap->following->previous : block->last, reg);
    if (state == UNSAVED ||
        (state == UNTOLD && !is_saved_on_entry(graph, block, reg, saved, steps_left)))
      return true;
  }
  return false;
}

const char *check_preserved_writes(const struct edit *edit, uint64_t *saved, long *steps_left) {
  if (edit->graph->stage == STAGE_EARLY || edit->graph->awaits_prologue)
    return NULL;
  for (const struct revision *each = edit->revisions; each < edit->revisions + edit->revision_count;
       each++)
    for (struct gap gap = {0}; revision_next_gap(each, &gap);)
      if (overwrites_unsaved(edit, each->block, &gap, saved, steps_left))
        return "a preserved register is written where it may not be saved";
  return NULL;
}
