/* Makes one branch-on-count of a decrement, its compare and their branch, after allocation.
 *
 *   before:  addi  r7,r7,-1       after:  mtctr r7      in front of the loop
 *            cmpwi r7,0                   ...
 *            beq   done                   bdz   done
 *
 * z counts in the register itself. POWER needs its count register to be free throughout the loop,
 * and the counter to serve nothing else. A 32-bit counter that starts at 0 runs 2^32 times, so
 * unless the facts rule that out, the count is set to one more than the extension of r7 - 1. */
#include "passes/compare/state.h"
#include "support/arena.h"
#include "support/bits.h"

enum { LOOP_BLOCK_LIMIT = 96, COUNTDOWN_LIMIT = 4, NARROWEST_COUNTER = 32 };

struct countdown {
  struct insn *decrement, *compare, *branch;
  const struct expr *counter;
  enum expr_code condition; /* Of the counter before the decrement, with 1. */
};

static const struct expr *plus(struct arena *arena, const struct expr *value, int64_t constant) {
  return expr_binary(arena, EXPR_PLUS, value->width, value,
                     expr_const(arena, value->width, (uint64_t)constant));
}

static bool decrements(const struct effect *set) {
  return set && set->value->code == EXPR_PLUS && expr_equal(set->value->operand[0], set->target) &&
         set->value->operand[1]->code == EXPR_CONST &&
         set->value->operand[1]->value == low_mask(set->target->width);
}

/* The decrement may have become the compare's insn already. */
static const struct effect *decrement_in(const struct insn *insn, reg_id reg) {
  const struct effect *set = insn_set_of(insn, reg);
  return decrements(set) && (insn_single_set(insn) || compare_effect(insn)) ? set : NULL;
}

/* Whether the block takes one from the counter, and branches on its having been 1. */
static bool counts_down(struct compare_state *pass, const struct test *test,
                        struct countdown *countdown) {
  const struct expr *counter = countdown->counter;
  const struct insn *decrement = countdown->decrement;
  struct values *values = state_renumber(pass, decrement->block);
  struct predicate predicate;
  predicate_encode(&predicate, values, test->readers[0].condition->code,
                   value_read(values, test->setter, test->left),
                   value_read(values, test->setter, test->right));
  struct comparison with_one;
  comparison_make(&with_one, values, value_read(values, decrement, counter),
                  value_constant(values, counter->width, 1), CONDITIONS_EQUALITY);
  const unsigned matches = comparison_matches(&with_one, &predicate);
  countdown->condition = matches & condition_bit(EXPR_EQ) ? EXPR_EQ : EXPR_NE;
  return matches && bit_length(demand_at_exit(decrement->block, counter->reg)) <= counter->width &&
         value_read(values, NULL, counter) ==
             value_read(values, decrement, plus(pass->arena, counter, -1)) &&
         !values->exhausted;
}

static bool writes_only(const struct insn *insn, reg_id reg, reg_id flags) {
  for (unsigned i = 0; i < insn->write_count; i++)
    if (insn->writes[i] != reg && insn->writes[i] != flags && live_after(insn, insn->writes[i]))
      return false;
  return true;
}

static bool find_countdown(struct compare_state *pass, const struct test *test,
                           struct countdown *found) {
  struct insn *compare = test->setter;
  struct insn *branch = test_sole_branch(test);
  if (!branch || compare->read_count != 1 || test->right->code != EXPR_CONST)
    return false;
  const reg_id reg = compare->reads[0];
  struct insn *decrement = insn_writer_before(branch, reg);
  if (decrement == compare && !decrement_in(compare, reg))
    decrement = insn_writer_before(compare, reg); /* The compare also extends the counter. */
  const struct effect *set = decrement ? decrement_in(decrement, reg) : NULL;
  if (!set || !writes_only(compare, reg, test->flags) ||
      (decrement != compare && compare_effect(decrement)))
    return false;
  for (const struct insn *insn = decrement->next; insn != branch; insn = insn->next)
    if (insn != compare && insn_reads(insn, reg))
      return false;
  for (unsigned width = set->target->width; width >= NARROWEST_COUNTER; width /= 2) {
    *found = (struct countdown){decrement, compare, branch, expr_reg(pass->arena, width, reg), 0};
    if (counts_down(pass, test, found))
      return true;
  }
  return false;
}

static void replace_countdown(struct compare_state *pass, struct edit *edit,
                              const struct countdown *countdown, const struct expr *counter) {
  struct arena *arena = pass->arena;
  const unsigned width = counter->width;
  const struct effect effects[] = {
      {EFFECT_BRANCH, countdown->branch->effects[0].target,
       expr_binary(arena, countdown->condition, 1, counter, expr_const(arena, width, 1)), false},
      {EFFECT_SET, counter, plus(arena, counter, -1), false}};
  edit_replace(edit, countdown->branch, editor_select(pass->editor, effects, 2));
  edit_remove(edit, countdown->decrement);
  if (countdown->compare != countdown->decrement && countdown->compare != countdown->branch)
    edit_remove(edit, countdown->compare);
}

/* The blocks that the counter is live into on its way from one countdown to the next. */
struct counted_loop {
  struct compare_state *pass;
  const struct expr *counter;
  struct block *blocks[LOOP_BLOCK_LIMIT];
  struct countdown countdowns[COUNTDOWN_LIMIT];
  unsigned block_count, countdown_count;
};

static bool in_loop(const struct counted_loop *loop, const struct block *block) {
  return block_is_among(block, loop->blocks, loop->block_count);
}

/* False unless the block leaves the counter alone, or only counts it down. */
static bool note_uses(struct counted_loop *loop, const struct block *block) {
  struct compare_state *pass = loop->pass;
  struct countdown found = {0};
  struct test test;
  for (struct insn *insn = block->last; insn; insn = insn->previous) {
    if (insn == found.decrement || insn == found.compare ||
        !(insn_reads(insn, loop->counter->reg) || insn_writes(insn, loop->counter->reg)))
      continue;
    if (!found.branch && test_find(&test, pass->editor->graph, insn)) {
      if (!find_countdown(pass, &test, &found) || !expr_equal(found.counter, loop->counter))
        return false;
    } else if (found.branch || !decrement_in(insn, loop->counter->reg)) {
      return false;
    }
  }
  if (!found.branch || loop->countdown_count == COUNTDOWN_LIMIT)
    return !block_writes_register(block, loop->counter->reg);
  loop->countdowns[loop->countdown_count++] = found;
  return insn_writer_before(found.decrement, loop->counter->reg) == NULL;
}

static bool goes_on(const struct countdown *countdown, const struct flow_edge *edge) {
  return (edge->kind == EDGE_TAKEN) == (countdown->condition == EXPR_NE);
}

static bool find_loop(struct counted_loop *loop, struct block *start) {
  loop->blocks[loop->block_count++] = start;
  for (unsigned i = 0; i < loop->block_count; i++) {
    const struct block *block = loop->blocks[i];
    const unsigned before = loop->countdown_count;
    if (!note_uses(loop, block))
      return false;
    for (unsigned s = 0; s < block->successor_count; s++) {
      const struct flow_edge *edge = block->successors[s];
      if (!live_at_entry(edge->to, loop->counter->reg))
        continue;
      if (edge->kind == EDGE_IRREGULAR || loop->block_count == LOOP_BLOCK_LIMIT ||
          (loop->countdown_count > before && !goes_on(&loop->countdowns[before], edge)))
        return false;
      if (!in_loop(loop, edge->to))
        loop->blocks[loop->block_count++] = edge->to;
    }
  }
  return true;
}

static bool is_free_in(const struct counted_loop *loop, reg_id reg) {
  for (unsigned i = 0; i < loop->block_count; i++)
    if (live_at_entry(loop->blocks[i], reg) || block_writes_register(loop->blocks[i], reg))
      return false;
  return true;
}

static void append_set(struct compare_state *pass, struct edit *edit, struct block *block,
                       const struct expr *target, const struct expr *value) {
  edit_insert_at_end(edit, block, editor_select_set(pass->editor, target, value));
}

/* The counter keeps its own bits, in case another way out of the block reads them. */
static void load_count(const struct counted_loop *loop, struct edit *edit, struct block *block,
                       const struct expr *count) {
  struct compare_state *pass = loop->pass;
  const struct expr *counter = loop->counter;
  const struct expr *whole = expr_reg(pass->arena, count->width, counter->reg);
  const struct register_fact fact = fact_at_exit(block, counter->reg);
  const bool may_be_zero =
      counter->width < count->width && fact_contains(register_fact_read(fact, counter->width), 0);
  const struct insn *last = block->last;
  edit->failed |= live_at_exit(block, count->reg) ||
                  demand_at_exit(block, counter->reg) & ~low_mask(counter->width) ||
                  (last && last->ends_block &&
                   (insn_reads(last, count->reg) || insn_writes(last, count->reg) ||
                    insn_reads(last, counter->reg) || insn_writes(last, counter->reg)));
  if (may_be_zero)
    append_set(pass, edit, block, counter, plus(pass->arena, counter, -1));
  if (may_be_zero ||
      !fact_is_extended(register_fact_read(fact, count->width), counter->width, false))
    append_set(pass, edit, block, whole, expr_extend(pass->arena, false, count->width, counter));
  if (may_be_zero)
    append_set(pass, edit, block, whole, plus(pass->arena, whole, 1));
  append_set(pass, edit, block, count, whole);
}

static bool count_in(struct counted_loop *loop, reg_id reg) {
  struct compare_state *pass = loop->pass;
  struct arena *arena = pass->arena;
  struct edit edit = edit_begin(pass->editor->graph);
  const struct expr *count = expr_reg(arena, pass->editor->graph->word_width, reg);
  const struct expr *trips =
      plus(arena, expr_extend(arena, false, count->width, plus(arena, loop->counter, -1)), 1);
  for (unsigned i = 0; i < loop->countdown_count; i++)
    replace_countdown(pass, &edit, &loop->countdowns[i], count);
  for (unsigned i = 0; i < loop->block_count && !edit.failed; i++) {
    struct block *block = loop->blocks[i];
    edit_add_invariant(&edit, block, count, trips);
    for (unsigned p = 0; p < block->predecessor_count; p++) {
      const struct flow_edge *edge = block->predecessors[p];
      edit.failed |= edge->kind == EDGE_IRREGULAR;
      if (!in_loop(loop, edge->from) && !edit_revision(&edit, edge->from))
        load_count(loop, &edit, edge->from, count);
    }
  }
  return editor_commit(pass->editor, &edit, "compare.count-register");
}

static bool use_count_register(struct compare_state *pass, const struct countdown *countdown) {
  const struct graph *graph = pass->editor->graph;
  struct counted_loop loop = {.pass = pass, .counter = countdown->counter};
  if (!countdown->branch->block->loop || !find_loop(&loop, countdown->branch->block))
    return false;
  for (reg_id reg = 0; reg < HARD_REGISTER_LIMIT; reg++)
    if (graph->registers[reg].kind == REGISTER_SPECIAL && is_free_in(&loop, reg) &&
        count_in(&loop, reg))
      return true;
  return false;
}

static bool branch_on_count(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_test(editor, insn);
  struct countdown countdown;
  if (!pass || !find_countdown(pass, &pass->test, &countdown))
    return false;
  struct edit edit = edit_begin(pass->editor->graph);
  replace_countdown(pass, &edit, &countdown, countdown.counter);
  return editor_commit(pass->editor, &edit, "compare.branch-on-count") ||
         use_count_register(pass, &countdown);
}

const struct peephole compare_counter = {
    .rewrites = {"compare.branch-on-count", "compare.count-register"},
    .operators = ANY_TEST,
    .needs_allocation = true,
    .apply = branch_on_count,
};
