#include "passes/loop/tails.h"

#include "passes/loop/outcome.h"

enum { LONGEST_TAIL_BYTES = 56, LONGEST_DECIDED_TAIL = 8 };

struct insn *next_kept_insn(const struct draft_block *block, const struct insn *insn) {
  struct insn *next = source_next_insn(block->source, insn);
  if (next && next == block->omitted)
    next = next->next;
  return block->is_decided && next == block->source->last->last ? NULL : next;
}

int block_size(struct editor *editor, const struct draft_block *block) {
  unsigned size = 0;
  for (struct insn *insn = NULL; (insn = next_kept_insn(block, insn));)
    size += select_assembly(&editor->selector, insn)->cost.instructions;
  return (int)size;
}

bool may_copy_tail(struct editor *editor, const struct draft_block *block) {
  const struct draft_block *tail = block->onward;
  bool may = tail != block && tail->source->may_copy && !block->source->first->for_size;
  unsigned bytes = 0;
  for (struct insn *insn = NULL; may && (insn = next_kept_insn(tail, insn));) {
    const struct assembly *assembly = select_assembly(&editor->selector, insn);
    bytes += assembly->cost.bytes;
    may = assembly->is_known && bytes <= LONGEST_TAIL_BYTES;
  }
  return may;
}

static enum outcome outcome_of_tail(const struct draft_block *block) {
  const struct draft_block *tail = block->onward;
  const struct block *test = tail->source->first;
  if (!tail->target || tail->source == block->source || test != tail->source->last ||
      test->last->position >= LONGEST_DECIDED_TAIL || test->last->opaque ||
      insn_has_effect(test->last, EFFECT_SET) || insn_has_effect(test->last, EFFECT_STORE))
    return OUTCOME_OPEN;
  return outcome_after(block->source->graph, block->source->last, block->is_reversed, test);
}

bool decides_tail(const struct draft_block *block) {
  return outcome_of_tail(block) != OUTCOME_OPEN;
}

static const struct insn *needless_compare(const struct block *test, enum edge_kind way) {
  const struct insn *branch = test->last;
  const struct expr *flags = branch->effects[0].value->operand[0];
  const struct insn *compare = flags->flag_mode ? insn_writer_before(branch, flags->reg) : NULL;
  const struct block *next = test->successors[test->successors[0]->kind != way]->to;
  return compare && insn_single_set(compare) && compare->write_count == 1 &&
                 !read_between(compare, branch, flags->reg) && !live_at_entry(next, flags->reg)
             ? compare
             : NULL;
}

void copy_tail(struct draft_block *block, struct draft_block *copy) {
  struct draft_block *tail = block->onward;
  const enum outcome outcome = outcome_of_tail(block);
  const double passing = block->frequency * block->onward_probability;
  *copy = *tail;
  copy->is_copy = true;
  copy->falls = false;
  copy->previous = block;
  copy->jump = NULL;
  copy->frequency = passing < tail->frequency ? passing : tail->frequency;
  tail->frequency -= copy->frequency;
  if (outcome == OUTCOME_OPEN)
    return;
  const bool goes_onward = (outcome == OUTCOME_TAKEN) == tail->is_reversed;
  const double onward = (tail->frequency + copy->frequency) * tail->onward_probability -
                        (goes_onward ? copy->frequency : 0);
  tail->onward_probability = onward <= 0                ? 0
                             : onward < tail->frequency ? onward / tail->frequency
                                                        : 1;
  if (!goes_onward)
    draft_reverse(copy);
  copy->target = NULL;
  copy->onward_probability = 1;
  copy->is_decided = true;
  copy->omitted =
      needless_compare(tail->source->first, outcome == OUTCOME_TAKEN ? EDGE_TAKEN : EDGE_NOT_TAKEN);
}
