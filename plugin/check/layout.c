/* Control stands at a block of the new layout whenever it stood at that block's source in the old.
 * That holds at the entries, and each way out of each block is shown to keep it. */
#include "check/layout.h"

#include "support/arena.h"

static const struct layout_block *old_form(const struct code_layout *old,
                                           const struct layout_block *block) {
  return &old->blocks[block->source - old->sources];
}

static bool is_member(const struct code_layout *layout, const struct layout_block *block) {
  const uintptr_t offset = (uintptr_t)block - (uintptr_t)layout->blocks;
  return offset < layout->count * sizeof *block;
}

/* The old way may have led through blocks that do nothing. */
static bool leads_to(const struct code_layout *old, const struct layout_block *was,
                     const struct layout_block *now) {
  for (unsigned passed = 0; was && was->source != now->source; passed++)
    was = passed < old->count && !source_next_insn(was->source, NULL) ? was->onward : NULL;
  return was;
}

static const char *check_way(const struct code_layout *old, const struct code_layout *next,
                             const struct layout_block *from, const struct layout_block *was,
                             const struct layout_block *now) {
  if (!was || !now)
    return was || now ? "a way out is added or lost" : NULL;
  if (!is_member(next, now))
    return "a way leads out of the layout";
  if (now->source->section != from->source->section)
    return "a way leads into the other section";
  return leads_to(old, was, now) ? NULL : "a way leads to other insns than before";
}

static const char *check_block(const struct code_layout *old, const struct code_layout *next,
                               const struct layout_block *block) {
  const struct layout_block *was = old_form(old, block);
  const struct source_block *source = block->source;
  if (block->is_copy && !source->may_copy)
    return "a block is copied that must be the only one";
  if (block->is_reversed && !(source->may_reverse && was->target))
    return "a branch is reversed that has no reverse";
  if (block->target && block->target == block->onward)
    return "both ways of a branch lead to one block";
  const char *reason =
      check_way(old, next, block, was->target, block->is_reversed ? block->onward : block->target);
  if (!reason)
    reason = check_way(old, next, block, was->onward,
                       block->is_reversed ? block->target : block->onward);
  if (reason)
    return reason;
  if (block->falls && block->onward != block + 1)
    return "a block falls into the wrong one";
  if (source->must_fall &&
      !(block->falls && block[1].source == was->onward->source && !block[1].is_copy))
    return "a block is parted from one that it must fall into";
  return NULL;
}

const char *check_layout(const struct code_layout *old, const struct code_layout *next,
                         struct arena *arena) {
  if (!next->count || next->blocks->source != old->sources || next->blocks->is_copy)
    return "the function starts elsewhere";
  bool *is_placed = ARENA_NEW(arena, bool, old->count);
  for (const struct layout_block *block = next->blocks; is_member(next, block); block++) {
    const char *reason = check_block(old, next, block);
    if (reason)
      return reason;
    if (block != next->blocks && block->source->section < block[-1].source->section)
      return "the sections are mixed";
    bool *placed = &is_placed[block->source - old->sources];
    if (*placed && !block->is_copy)
      return "a block stands in two places";
    *placed |= !block->is_copy;
  }
  for (unsigned i = 0; i < old->count; i++)
    if (old->sources[i].has_other_entries && !is_placed[i])
      return "a block is dropped that control can still enter";
  return NULL;
}
