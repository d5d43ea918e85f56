/* Removes hot jumps. The block that a jump leads to is moved behind it, or copied there.
 *
 *   before:  b test            after:  lbz; cmp; beq done
 *      body: ...                 body: ...
 *      test: lbz; cmp            test: lbz; cmp
 *            bne body                  bne body
 *      done:                     done:
 *
 * A branch may be reversed to make room. Each such move leaves one block with nothing to fall into:
 * the copy, or the block that fell into the moved one. So a short series of moves is sought, which
 * ends in a block that needs no jump, or in a colder jump. Any series is safe, since every path
 * runs the same insns but for jumps. */
#include "passes/loop/jumps.h"

#include "passes/loop/draft.h"
#include "passes/loop/padding.h"
#include "passes/loop/tails.h"
#include "support/arena.h"
#include "support/bits.h"

#include <assert.h>
#include <stdlib.h>

const char *const layout_rewrites[] = {"loop.copied-tail", "loop.moved-block", "loop.threaded",
                                       PADDING_REWRITE, NULL};

enum { MOST_MOVES = 3, STEPS_PER_JUMP = 1024 };

/* Time is counted in instructions for each call of the function. A branch costs this much more when
 * it is taken. */
static const double TAKEN_COST = 0.25;
/* The time that one more instruction in the code must save: a share of the jump's own, and a least
 * amount. */
static const double PRICE_SHARE = 0.25, LEAST_PRICE = 0.01;
/* Guessed frequencies say little of where a program spends its time; loops and calls say more. */
static const double PRICE_BY_LOOP_DEPTH[] = {4, 2, 1, 0.5}, PRICE_BESIDE_A_CALL = 3;
/* The compiler aligns a block that runs this many times for each fall into it. */
static const double ALIGNED_RATIO = 5;
static const double LEAST_SAVING = 1e-9;

struct cost_change {
  double time, executions;
  int size; /* In instructions. */
};

struct move {
  bool reverses, copies;
  /* If the block would fall into the head of its own chain: the block of that chain, counting from
   * 1, that then ends it. */
  unsigned cut;
};

struct series {
  struct move moves[MOST_MOVES];
  unsigned count;
  struct cost_change change;
};

struct search {
  struct draft *draft;
  double size_price;
  int steps_left;
  struct series best;
};

static double time_of(const struct draft_block *block) {
  if (!block->onward)
    return 0;
  const double taken = block->target ? 1 - block->onward_probability : 0;
  const double passing = block->frequency * block->onward_probability;
  const bool is_padded = block->onward->frequency > ALIGNED_RATIO * passing;
  const double onward_cost = block->falls ? is_padded * block->onward->padding : 1 + TAKEN_COST;
  return block->frequency * taken * TAKEN_COST + passing * onward_cost;
}

static void count_cost(struct cost_change *change, const struct draft_block *block, int sign) {
  change->time += sign * time_of(block);
  if (!block->onward || block->falls)
    return;
  change->executions += sign * block->frequency * block->onward_probability;
  change->size += sign;
}

static bool may_reverse(const struct draft_block *block) {
  return block->target && block->source->may_reverse;
}

/* A block that must both branch and jump does better to jump the rarer way. */
static bool jumps_the_likelier_way(const struct draft_block *block) {
  return may_reverse(block) && block->onward_probability > 0.5;
}

/* The block that stops falling so that `block` can. */
static struct draft_block *displaced(const struct draft_block *block, unsigned cut) {
  struct draft_block *loser = cut ? block->onward : block->onward->previous;
  for (; cut > 1; cut--)
    loser = loser->onward;
  return loser;
}

static void part(struct draft_block *block, struct cost_change *change) {
  count_cost(change, block, -1);
  block->falls = false;
  block->onward->previous = NULL;
  count_cost(change, block, 1);
}

static void reverse(struct draft_block *block, struct cost_change *change) {
  count_cost(change, block, -1);
  draft_reverse(block);
  count_cost(change, block, 1);
}

static void stop_falling(struct draft_block *block, struct cost_change *change) {
  part(block, change);
  if (jumps_the_likelier_way(block))
    reverse(block, change);
}

static void fall_onward(struct draft_block *block, struct cost_change *change) {
  assert(block->onward);
  count_cost(change, block, -1);
  block->falls = true;
  block->onward->previous = block;
  count_cost(change, block, 1);
}

/* Leads `block` onward into `copy`, which takes that share of the tail's executions. */
static void fall_into_copy(struct draft_block *block, struct draft_block *copy,
                           struct cost_change *change) {
  struct draft_block *tail = block->onward;
  count_cost(change, tail, -1);
  copy_tail(block, copy);
  if (jumps_the_likelier_way(copy))
    draft_reverse(copy);
  count_cost(change, tail, 1);
  count_cost(change, copy, 1);
  if (copy->is_decided && !tail->is_decided) {
    const double spared = copy->frequency * (copy->omitted ? 2 : 1);
    change->time -= spared;
    change->executions -= spared;
  }
  count_cost(change, block, -1);
  block->onward = copy;
  block->falls = true;
  count_cost(change, block, 1);
}

static double total(const struct search *search, struct cost_change change) {
  return change.time + search->size_price * change.size;
}

static void extend_series(struct search *search, struct draft_block *block, struct series series);

static void try_copy(struct search *search, struct draft_block *block, struct series series) {
  struct draft_block *tail = block->onward;
  if (!may_copy_tail(search->draft->editor, block))
    return;
  const struct draft_block old_block = *block;
  const struct draft_block old_tail = *tail;
  struct draft_block copy;
  series.moves[series.count++].copies = true;
  fall_into_copy(block, &copy, &series.change);
  series.change.size += block_size(search->draft->editor, &copy);
  extend_series(search, &copy, series);
  *tail = old_tail;
  *block = old_block;
}

static void try_move(struct search *search, struct draft_block *block, struct series series,
                     unsigned cut) {
  struct draft_block *loser = displaced(block, cut);
  if (loser && loser->source->must_fall)
    return;
  const struct draft_block old_loser = *(loser ? loser : block);
  series.moves[series.count++].cut = cut;
  if (loser)
    stop_falling(loser, &series.change);
  fall_onward(block, &series.change);
  extend_series(search, loser, series);
  block->falls = false;
  block->onward->previous = NULL;
  if (loser) {
    *loser = old_loser;
    loser->onward->previous = loser;
  }
}

static void try_moves(struct search *search, struct draft_block *block, struct series series) {
  const struct draft_block *earlier = block;
  unsigned distance = 0;
  for (; earlier && earlier != block->onward; distance++)
    earlier = earlier->previous;
  search->steps_left -= (int)distance;
  if (block->onward == search->draft->blocks)
    return;
  if (!earlier)
    try_move(search, block, series, 0);
  /* The chain becomes a ring, which must be opened elsewhere. */
  for (unsigned cut = distance; earlier && !earlier->previous && cut && search->steps_left > 0;
       cut--)
    try_move(search, block, series, cut);
  try_copy(search, block, series);
}

/* `block` is the one that the series leaves with nothing to fall into, if there is any. */
static void extend_series(struct search *search, struct draft_block *block, struct series series) {
  if (series.change.time < -LEAST_SAVING &&
      editor_has_room(search->draft->editor, series.change.size) &&
      total(search, series.change) < total(search, search->best.change) - LEAST_SAVING)
    search->best = series;
  if (!block || !block->onward || series.count == MOST_MOVES || --search->steps_left < 0)
    return;
  try_moves(search, block, series);
  if (!may_reverse(block))
    return;
  const struct draft_block old_block = *block;
  series.moves[series.count].reverses = true;
  reverse(block, &series.change);
  try_moves(search, block, series);
  *block = old_block;
}

static void carry_out(struct draft *draft, struct draft_block *block, const struct series *series) {
  struct arena *arena = draft->editor->graph->arena;
  struct layout_step step = {.rewrite = "loop.moved-block",
                             .subject =
                                 block->falls ? block->onward->source->last->last : block->jump,
                             .removes_subject = !block->falls,
                             .executions_saved = -series->change.executions};
  struct cost_change ignored = {0};
  bool decides = false;
  draft->editor->room -= series->change.size;
  if (block->falls)
    part(block, &ignored);
  for (const struct move *move = series->moves; move < series->moves + series->count; move++) {
    assert(block && block->onward);
    if (move->reverses)
      draft_reverse(block);
    struct draft_block *loser =
        move->copies ? ARENA_NEW(arena, struct draft_block, 1) : displaced(block, move->cut);
    if (move->copies) {
      fall_into_copy(block, loser, &ignored);
      loser->next = block->next;
      block->next = loser;
      decides |= loser->is_decided;
      step.rewrite = decides ? "loop.threaded" : "loop.copied-tail";
      for (const struct insn *insn = NULL; (insn = next_kept_insn(loser, insn));)
        ARENA_APPEND(arena, step.copied, step.copied_count) = insn;
    } else {
      if (loser)
        stop_falling(loser, &ignored);
      fall_onward(block, &ignored);
    }
    block = loser;
  }
  step.adds_jump = block && block->onward;
  draft_add_step(draft, step);
}

/* An interpreter's dispatch is as surely hot as any loop, and each copy is predicted apart. */
static unsigned loop_depth(const struct draft_block *block) {
  const struct block *last = block->source->last;
  if (block->source->may_copy && last->loop && last->successors[0]->kind == EDGE_IRREGULAR)
    return COUNT_OF(PRICE_BY_LOOP_DEPTH) - 1;
  unsigned depth = 0;
  for (const struct flow_loop *loop = block->source->first->loop;
       loop && depth + 1 < COUNT_OF(PRICE_BY_LOOP_DEPTH); loop = loop->parent)
    depth++;
  return depth;
}

static bool has_call(const struct source_block *source) {
  for (const struct insn *insn = NULL; (insn = source_next_insn(source, insn));)
    if (insn->is_call)
      return true;
  return false;
}

static double size_price(const struct draft_block *block) {
  const unsigned from = loop_depth(block);
  const unsigned to = loop_depth(block->onward);
  return (PRICE_SHARE * block->frequency * block->onward_probability + LEAST_PRICE) *
         PRICE_BY_LOOP_DEPTH[from > to ? from : to] *
         (has_call(block->source) ? PRICE_BESIDE_A_CALL : 1);
}

static void remove_jump(struct draft *draft, struct draft_block *block) {
  struct search search = {draft, size_price(block), STEPS_PER_JUMP, {.count = 0}};
  extend_series(&search, block, search.best);
  if (search.best.count)
    carry_out(draft, block, &search.best);
}

/* A block that falls into a test whose outcome it decides may do better with a copy. */
static void thread_fall(struct draft *draft, struct draft_block *block) {
  struct search search = {draft, size_price(block), STEPS_PER_JUMP, {.count = 0}};
  struct series series = search.best;
  part(block, &series.change);
  try_copy(&search, block, series);
  fall_onward(block, &series.change);
  if (search.best.count)
    carry_out(draft, block, &search.best);
}

static int hotter_first(const void *left, const void *right) {
  const struct draft_block *a = *(struct draft_block *const *)left;
  const struct draft_block *b = *(struct draft_block *const *)right;
  if (time_of(a) != time_of(b))
    return time_of(a) > time_of(b) ? -1 : 1;
  return (a > b) - (a < b);
}

void remove_jumps(struct editor *editor, const struct code_layout *old) {
  struct draft draft = draft_begin(editor, old);
  struct draft_block **jumping = ARENA_NEW(editor->graph->arena, struct draft_block *, draft.count);
  unsigned count = 0;
  for (struct draft_block *block = draft.blocks; block; block = block->next)
    if (block->jump && block->is_reached)
      jumping[count++] = block;
  qsort((void *)jumping, count, sizeof(struct draft_block *), hotter_first);
  for (unsigned i = 0; i < count && draft.steps_left; i++)
    if (!jumping[i]->falls)
      remove_jump(&draft, jumping[i]);
  for (struct draft_block *block = draft.blocks; block && draft.steps_left; block = block->next)
    if (block->falls && block->is_reached && !block->is_copy && !block->source->must_fall &&
        !block->onward->is_copy && decides_tail(block))
      thread_fall(&draft, block);
  if (!draft.result.step_count)
    return;
  draft_finish(&draft);
  editor_commit_layout(editor, old, &draft.result);
}
