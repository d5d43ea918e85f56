#include "passes/loop/draft.h"

#include "passes/loop/padding.h"
#include "support/stack.h"

/* Lone jumps may form a cycle. */
enum { MOST_JUMPS_IN_A_ROW = 8 };

void draft_add_step(struct draft *draft, struct layout_step step) {
  draft->steps_left--;
  ARENA_APPEND(draft->editor->graph->arena, draft->result.steps, draft->result.step_count) = step;
}

static bool is_lone_jump(const struct draft_block *block) {
  return block->source->jump && !source_next_insn(block->source, NULL);
}

/* A branch that falls into a lone jump is one block with two ways out, which takes no step. */
static void pass_lone_jumps(struct draft *draft, struct draft_block *block, bool is_onward) {
  struct draft_block **way = is_onward ? &block->onward : &block->target;
  const struct draft_block *other = is_onward ? block->target : block->onward;
  const double share = is_onward ? block->onward_probability : 1 - block->onward_probability;
  for (unsigned i = 0; i < MOST_JUMPS_IN_A_ROW && *way && is_lone_jump(*way); i++) {
    struct draft_block *lone = *way;
    const bool is_own = is_onward && block->falls;
    const double passing = block->frequency * share;
    if (lone->onward == other || lone->onward == lone || !draft->steps_left ||
        (is_own && lone->source->has_other_entries))
      return;
    if (is_own) {
      block->falls = false;
      block->jump = lone->source->jump;
      lone->previous = NULL;
    } else {
      draft_add_step(draft, (struct layout_step){.rewrite = "loop.threaded",
                                                 .subject = lone->source->jump,
                                                 .removes_subject = true,
                                                 .adds_jump = true,
                                                 .executions_saved = passing});
    }
    lone->frequency -= passing < lone->frequency ? passing : lone->frequency;
    *way = lone->onward;
  }
}

static unsigned mark_reached(const struct draft *draft) {
  struct arena *arena = draft->editor->graph->arena;
  STACK(struct draft_block *) pending = {0};
  for (struct draft_block *block = draft->blocks; block; block = block->next) {
    block->is_reached = false;
    if (block->source->has_other_entries && !block->is_copy)
      STACK_PUSH(arena, pending) = block;
  }
  unsigned count = 0;
  while (pending.count) {
    struct draft_block *block = pending.items[--pending.count];
    if (!block || block->is_reached)
      continue;
    block->is_reached = true;
    count++;
    STACK_PUSH(arena, pending) = block->target;
    STACK_PUSH(arena, pending) = block->onward;
  }
  return count;
}

static struct draft_block *drafted(const struct draft *draft, const struct code_layout *old,
                                   const struct layout_block *block) {
  return block ? &draft->blocks[block - old->blocks] : NULL;
}

struct draft draft_begin(struct editor *editor, const struct code_layout *old) {
  facts_keep_values(editor->facts, false);
  struct draft draft = {editor,
                        ARENA_NEW(editor->graph->arena, struct draft_block, old->count),
                        old->count,
                        editor->host->edits_left(editor->host),
                        {.sources = old->sources}};
  for (unsigned i = 0; i < old->count; i++) {
    const struct layout_block *was = &old->blocks[i];
    struct draft_block *block = &draft.blocks[i];
    *block = (struct draft_block){
        .source = was->source,
        .target = drafted(&draft, old, was->target),
        .onward = drafted(&draft, old, was->onward),
        .falls = was->falls,
        .frequency = was->frequency,
        .onward_probability = was->onward_probability,
        .previous = i && was[-1].falls ? block - 1 : NULL,
        .padding = was->source->first->for_size ? 0 : mean_padding(old->loop_alignment),
        .jump = was->source->jump,
        .next = i + 1 < old->count ? block + 1 : NULL};
  }
  for (struct draft_block *block = draft.blocks; block; block = block->next) {
    pass_lone_jumps(&draft, block, false);
    if (!block->source->must_fall)
      pass_lone_jumps(&draft, block, true);
  }
  mark_reached(&draft);
  return draft;
}

void draft_finish(struct draft *draft) {
  struct code_layout *result = &draft->result;
  result->blocks = ARENA_NEW(draft->editor->graph->arena, struct layout_block, mark_reached(draft));
  for (struct draft_block *head = draft->blocks; head; head = head->next) {
    if (!head->is_reached || (head->previous && head->previous->is_reached))
      continue;
    for (struct draft_block *block = head; block; block = block->falls ? block->onward : NULL)
      block->placed = &result->blocks[result->count++];
  }
  for (const struct draft_block *block = draft->blocks; block; block = block->next)
    if (block->placed)
      *block->placed = (struct layout_block){.source = block->source,
                                             .target = block->target ? block->target->placed : NULL,
                                             .onward = block->onward ? block->onward->placed : NULL,
                                             .falls = block->onward &&
                                                      block->onward->placed == block->placed + 1,
                                             .is_copy = block->is_copy,
                                             .is_reversed = block->is_reversed,
                                             .is_decided = block->is_decided,
                                             .omitted = block->omitted,
                                             .frequency = block->frequency,
                                             .onward_probability = block->onward_probability};
}
