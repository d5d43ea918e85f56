/* Control stands at a block of the new layout whenever it stood at that block's source in the old.
 * That holds at the entries, and each way out of each block is shown to keep it. */
#include "check/layout.h"

#include "check/equality.h"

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
  if (block->is_decided ? !block->is_copy || block->target || !was->target : block->omitted != NULL)
    return "insns are left out of a block that is no copy of a test";
  if (block->is_reversed && !block->is_decided && !(source->may_reverse && was->target))
    return "a branch is reversed that has no reverse";
  if (block->target && block->target == block->onward)
    return "both ways of a branch lead to one block";
  const struct layout_block *was_target = block->is_reversed ? was->onward : was->target;
  const struct layout_block *was_onward = block->is_reversed ? was->target : was->onward;
  const char *reason = check_way(old, next, block, was_onward, block->onward);
  if (!reason && !block->is_decided)
    reason = check_way(old, next, block, was_target, block->target);
  if (reason)
    return reason;
  if (block->falls && block->onward != block + 1)
    return "a block falls into the wrong one";
  if (source->must_fall &&
      !(block->falls && block[1].source == was->onward->source && !block[1].is_copy))
    return "a block is parted from one that it must fall into";
  return NULL;
}

const char *check_ways(const struct code_layout *old, const struct code_layout *next,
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

static bool only_branches(const struct insn *insn) {
  for (unsigned i = 1; i < insn->effect_count; i++)
    if (insn->effects[i].kind != EFFECT_CLOBBER)
      return false;
  return insn->effect_count && insn->effects[0].kind == EFFECT_BRANCH;
}

/* Whether nothing but the branch can read what `omitted` writes, once control takes `way`. */
static bool is_needless(struct reach *reach, const struct insn *omitted,
                        const struct flow_edge *way) {
  if (omitted->block != way->from || !insn_is_pure(omitted))
    return false;
  for (unsigned i = 0; i < omitted->write_count; i++)
    if (read_between(omitted, way->from->last, omitted->writes[i]) ||
        reach_does_read(reach, way->to, omitted->writes[i]))
      return false;
  return true;
}

/* The two blocks are run as one. They must differ, since an insn's unknown results are named after
 * it. */
static bool always_takes(struct machine *machine, struct induction *induction,
                         const struct block *from, bool was_taken, const struct flow_edge *way) {
  struct prover *prover = &machine->prover;
  prover->leaned_on.count = 0;
  machine_enter(machine, from, EFFORT_LOCAL, false);
  prover->effort_limit = EFFORT_SEARCH;
  machine_run_old(machine);
  machine_take(machine, &(struct flow_edge){.kind = was_taken ? EDGE_TAKEN : EDGE_NOT_TAKEN});
  machine->block = way->from;
  machine_run_old(machine);
  struct site unproved;
  return from != way->from &&
         prove_equal(prover, machine->branch_condition,
                     term_const(&prover->terms, 1, way->kind == EDGE_TAKEN), 1) &&
         induction_prove(induction, &unproved);
}

const char *check_decisions(struct machine *machine, struct induction *induction,
                            struct reach *reach, const struct layout_block *from) {
  for (unsigned by_branch = 0; by_branch < 2; by_branch++) {
    const struct layout_block *to = by_branch ? from->target : from->onward;
    if (!to || !to->is_decided)
      continue;
    const struct block *test = to->source->last;
    if (test != to->source->first || test->successor_count != 2 || !only_branches(test->last))
      return "a branch is left out that does more than branch";
    const struct flow_edge *way =
        test->successors[(test->successors[0]->kind == EDGE_TAKEN) != to->is_reversed];
    if (to->omitted && !is_needless(reach, to->omitted, way))
      return "an insn is left out whose result may be read";
    if (!always_takes(machine, induction, from->source->last, by_branch != from->is_reversed, way))
      return "a branch is left out that may go the other way";
  }
  return NULL;
}
