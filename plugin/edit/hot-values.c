/* The values that save most come first. Each is held over its innermost loop; the insn that this
 * puts in front of the loop is then a candidate in the next one out. */
#include "edit/hot-values.h"

#include "edit/holding.h"
#include "support/bits.h"
#include "support/stack.h"

#include <stdlib.h>

enum { ROUNDS = 4, REGISTERS_TRIED = 4, COMPARED_CANDIDATES = 64 };

/* Frequencies are mostly guesses, so an edit must remove this many executions for each it adds. */
static const double MARGIN = 2;

struct candidate {
  struct insn *user; /* The busiest. */
  const struct expr *value;
  double frequency; /* Of all in its loop. */
  unsigned order;
};

struct survey {
  struct editor *editor;
  struct hot_value_rewrites rewrites;
  /* By a loop's header, and then by register: the executions of the loop's blocks that write it. */
  float **writes;
  STACK(struct candidate) candidates;
};

static void count_writes(struct survey *survey, const struct block *block) {
  const struct graph *graph = survey->editor->graph;
  float **writes = &survey->writes[block->loop->header->index];
  *writes = *writes ? *writes : ARENA_NEW(graph->arena, float, graph->register_count);
  uint64_t hard = 0;
  for (const struct insn *insn = block->first; insn; insn = insn->next) {
    hard |= insn_hard_writes(insn);
    for (unsigned i = 0; i < insn->write_count; i++)
      (*writes)[insn->writes[i]] += register_is_hard(insn->writes[i]) ? 0 : (float)block->frequency;
  }
  for (; hard; hard &= hard - 1)
    (*writes)[trailing_zeros(hard)] += (float)block->frequency;
}

static double writes_in(const struct survey *survey, const struct flow_loop *loop, reg_id reg) {
  return survey->writes[loop->header->index][reg];
}

static double changes_of(const struct survey *survey, const struct flow_loop *loop,
                         const struct expr *value) {
  double changes = expr_location(value) != NO_REGISTER ? writes_in(survey, loop, value->reg) : 0;
  for (unsigned i = 0; i < value->operand_count; i++)
    changes += changes_of(survey, loop, value->operand[i]);
  return changes;
}

static const char *rewrite_for(const struct survey *survey, const struct expr *value) {
  const bool extends = value->code == EXPR_ZERO_EXTEND || value->code == EXPR_SIGN_EXTEND;
  const bool is_stored =
      extends ? expr_is_slot(value->operand[0]) : expr_location(value) != NO_REGISTER;
  return is_stored ? survey->rewrites.stored : survey->rewrites.computed;
}

static void consider(struct survey *survey, struct insn *insn) {
  const struct graph *graph = survey->editor->graph;
  const struct block *block = insn->block;
  const struct effect *set = insn_single_set(insn);
  if (!set || insn->traits & TRAIT_READS_POOL ||
      graph->registers[set->target->reg].kind != REGISTER_GENERAL ||
      !can_be_held(graph, set->value) || !rewrite_for(survey, set->value) ||
      changes_of(survey, block->loop, set->value) >= block->frequency)
    return;
  const unsigned count = survey->candidates.count;
  for (unsigned i = count; i-- && count - i <= COMPARED_CANDIDATES;) {
    struct candidate *known = &survey->candidates.items[i];
    if (known->user->block->loop == block->loop && expr_equal(known->value, set->value)) {
      known->frequency += block->frequency;
      known->user = block->frequency > known->user->block->frequency ? insn : known->user;
      return;
    }
  }
  STACK_PUSH(graph->arena, survey->candidates) =
      (struct candidate){insn, set->value, block->frequency, count};
}

static int busier_first(const void *left, const void *right) {
  const struct candidate *a = left, *b = right;
  return a->frequency != b->frequency ? (a->frequency < b->frequency ? 1 : -1)
                                      : (int)a->order - (int)b->order;
}

static reg_id least_written(const struct survey *survey, const struct flow_loop *loop,
                            uint64_t choices) {
  const struct graph *graph = survey->editor->graph;
  reg_id best = NO_REGISTER;
  double least = 0;
  for (; choices; choices &= choices - 1) {
    const reg_id reg = trailing_zeros(choices);
    /* Among equals, the one that fewest other values could use. */
    const double writes = writes_in(survey, loop, reg) +
                          (graph->scratch_registers & single_bit(reg) ? 0 : 1e-6) +
                          (graph->base_registers & single_bit(reg) ? 1e-5 : 0);
    if (best == NO_REGISTER || writes < least) {
      best = reg;
      least = writes;
    }
  }
  return best;
}

static double entries_of(const struct flow_loop *loop) {
  double entries = 0;
  for (unsigned i = 0; i < loop->entry_count; i++)
    entries += loop->entries[i]->frequency;
  return entries;
}

static void hold(const struct survey *survey, const struct candidate *candidate) {
  struct editor *editor = survey->editor;
  struct insn *user = candidate->user;
  const struct flow_loop *loop = user->block->loop;
  const double budget = candidate->frequency / MARGIN;
  if (entries_of(loop) > budget)
    return;
  uint64_t idle = editor->graph->general_registers & user->block->writable_registers &
                  ~live_hard_registers_after(user);
  for (const struct insn *insn = user; insn; insn = insn->previous)
    idle &= ~(insn_hard_writes(insn) | hard_registers_of(insn->reads, insn->read_count));
  struct edit best = edit_begin(editor->graph);
  double best_gain = 0;
  reg_id reg = insn_single_set(user)->target->reg;
  for (unsigned tries = 0; tries <= REGISTERS_TRIED && reg != NO_REGISTER; tries++) {
    struct holding holding = {candidate->value, reg, user, loop, .budget = budget};
    struct edit edit = edit_holding(editor, &holding);
    const double gain = holding.saved - holding.added;
    if (!edit.failed && holding.saved >= MARGIN * holding.added && gain > best_gain &&
        editor_gain(editor, &edit) > 0) {
      best = edit;
      best_gain = gain;
      if (holding.saved >= 0.9 * candidate->frequency && holding.added <= 1.1 * entries_of(loop))
        break;
    }
    idle &= ~single_bit(reg);
    reg = least_written(survey, loop, idle);
    reg = reg != NO_REGISTER && writes_in(survey, loop, reg) < budget ? reg : NO_REGISTER;
  }
  best.keeps_values = true;
  if (best_gain > 0)
    editor_commit(editor, &best, rewrite_for(survey, candidate->value));
}

static bool hold_round(struct editor *editor, struct hot_value_rewrites rewrites) {
  const struct graph *graph = editor->graph;
  struct survey survey = {
      editor, rewrites, ARENA_NEW(graph->arena, float *, graph->block_count), {0}};
  for (unsigned b = 0; b < graph->block_count; b++)
    if (graph->blocks[b]->loop)
      count_writes(&survey, graph->blocks[b]);
  /* An inner loop's header comes later. */
  for (unsigned b = graph->block_count; b--;) {
    const struct flow_loop *outer =
        block_heads_loop(graph->blocks[b]) ? graph->blocks[b]->loop->parent : NULL;
    for (reg_id reg = 0; outer && reg < graph->register_count; reg++)
      survey.writes[outer->header->index][reg] += survey.writes[b][reg];
  }
  for (unsigned b = 0; b < graph->block_count; b++) {
    const struct block *block = graph->blocks[b];
    for (struct insn *insn = block->loop && !block->for_size ? block->first : NULL; insn;
         insn = insn->next)
      consider(&survey, insn);
  }
  if (survey.candidates.count)
    qsort(survey.candidates.items, survey.candidates.count, sizeof(struct candidate), busier_first);
  const unsigned edit_count = editor->edit_count;
  for (unsigned i = 0; i < survey.candidates.count; i++) {
    const unsigned before = editor->edit_count;
    const struct arena_mark mark = arena_mark(graph->arena);
    if (survey.candidates.items[i].user->block)
      hold(&survey, &survey.candidates.items[i]);
    if (editor->edit_count == before)
      arena_rewind(graph->arena, &mark);
  }
  return editor->edit_count > edit_count;
}

void hold_hot_values(struct editor *editor, struct hot_value_rewrites rewrites) {
  for (unsigned round = 0; round < ROUNDS && hold_round(editor, rewrites); round++)
    continue;
}
