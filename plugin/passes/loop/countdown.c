/* Turn a counter to count to zero, so that one insn steps and tests it.
 *
 *   before:  ahi   r1,1                after:  srk   r1,r5,r1      in front of the loop
 *            ...                               ...
 *            crjne r1,r5,loop                  brct  r1,loop
 *
 * Every way round must step the counter once and test it once, in either order, and leave the limit
 * alone. Without a branch on count, the step sets the flags for the branch. */
#include "passes/loop/countdown.h"

#include "passes/compare/state.h"
#include "passes/loop/rebase.h"
#include "support/bits.h"

/* The branch goes by whether the counter, as the compare reads it, is `limit + distance`. */
struct exit_test {
  struct test test;
  struct insn *branch;
  enum expr_code condition; /* EXPR_EQ or EXPR_NE. */
  reg_id limit;             /* NO_REGISTER stands for 0. */
  uint64_t distance;
  unsigned width;
};

/* An ordering is an equality if just one of the values that can occur lies on one side of it. */
static bool as_equality(struct exit_test *found, struct fact value, struct fact bound) {
  const enum expr_code condition = found->condition;
  for (uint64_t near = bound.ones - 1; near != bound.ones + 2; near++) {
    const struct fact one = fact_constant(value.width, near & low_mask(value.width));
    const bool holds = fact_always(condition, one, bound);
    if (fact_contains(value, one.ones) &&
        fact_always(holds ? condition_reversed(condition) : condition,
                    fact_assume(EXPR_NE, value, one), bound)) {
      found->condition = holds ? EXPR_EQ : EXPR_NE;
      found->distance = one.ones;
      return true;
    }
  }
  return false;
}

/* A compare may be wider than the counter, where the rest is known to agree. */
static bool decided_by_low_bits(const struct exit_test *found, const struct expr *counted,
                                unsigned width) {
  const struct insn *compare = found->test.setter;
  const struct fact value = fact_of(compare, counted);
  const struct fact limit =
      found->limit == NO_REGISTER
          ? fact_constant(value.width, found->distance)
          : register_fact_read(fact_before(compare, found->limit), value.width);
  for (unsigned is_signed = 0; is_signed < 2; is_signed++)
    if (fact_is_extended(value, width, is_signed) && fact_is_extended(limit, width, is_signed))
      return true;
  return false;
}

static bool match_test(struct exit_test *found, const struct graph *graph, struct insn *insn,
                       reg_id reg, unsigned counter_width) {
  struct test *test = &found->test;
  if (!test_find(test, graph, insn) || test->reader_count != 1 ||
      !sole_branch(test->readers[0].insn))
    return false;
  const bool is_left = step_in(test->left, reg).width;
  const struct expr *counted = is_left ? test->left : test->right;
  const struct expr *limit = is_left ? test->right : test->left;
  const struct counter_step step = step_in(counted, reg);
  if (!step.width || (limit->code != EXPR_CONST && limit->code != EXPR_REG) ||
      expr_reads(limit, reg))
    return false;
  for (unsigned i = 0; i < insn->write_count; i++)
    if (insn->writes[i] != reg && insn->writes[i] != test->flags &&
        live_after(insn, insn->writes[i]))
      return false;
  found->branch = test->readers[0].insn;
  found->condition = test->readers[0].condition->code;
  found->limit = limit->code == EXPR_REG ? limit->reg : NO_REGISTER;
  found->distance = limit->code == EXPR_REG ? 0 : limit->value;
  found->width = step.width < counter_width ? step.width : counter_width;
  if (!(condition_bit(found->condition) & CONDITIONS_EQUALITY) &&
      !(limit->code == EXPR_CONST &&
        as_equality(found, fact_of(insn, counted), fact_of(insn, limit))))
    return false;
  if (!decided_by_low_bits(found, counted, found->width))
    return false;
  found->distance -= (uint64_t)step.amount;
  return true;
}

struct countdown {
  struct editor *editor;
  struct counter counter;
  struct rebase rebase;
  struct exit_test tests[CARRIER_LIMIT];
};

static bool is_unit(int64_t stride) { return stride == 1 || stride == -1; }

/* What each carrier adds to the home. */
static uint64_t home_step(const struct countdown *plan) {
  return is_unit(plan->counter.stride) ? UINT64_MAX : (uint64_t)plan->counter.stride;
}

/* Says whether the counter has other readers. */
static bool find_tests(struct countdown *plan, const struct exit_test *first) {
  struct rebase *rebase = &plan->rebase;
  const struct counter *counter = &plan->counter;
  bool is_read = false;
  for (unsigned b = 0; b < counter->block_count; b++) {
    const struct block *block = counter->blocks[b];
    for (struct insn *insn = block->first; insn; insn = insn->next) {
      if (!insn_reads(insn, counter->reg))
        continue;
      struct exit_test *found = &plan->tests[rebase->carrier_count];
      if (rebase->carrier_count < CARRIER_LIMIT &&
          match_test(found, plan->editor->graph, insn, counter->reg, counter->width) &&
          found->limit == first->limit && found->width == counter->width &&
          counter_covers(counter, found->branch->block))
        rebase->carriers[rebase->carrier_count++] = found->branch;
      else
        is_read |= !insn_single_set(insn) || !insn_writes(insn, counter->reg);
    }
    for (unsigned s = 0; s < block->successor_count; s++)
      is_read |= live_at_entry(block->successors[s]->to, counter->reg) &&
                 !counter_covers(counter, block->successors[s]->to);
  }
  return is_read;
}

static bool crosses_carrier(const struct rebase *rebase, const struct exit_test *found) {
  for (unsigned i = 0; i < rebase->carrier_count; i++) {
    const struct block *block = rebase->carriers[i]->block;
    if (block != found->branch->block &&
        (block == found->test.setter->block ||
         block_is_among(block, found->test.blocks, found->test.block_count)))
      return true;
  }
  return false;
}

/* Each test must find the home one step from zero just when it found the counter at its limit. */
static bool anchor_at_tests(struct countdown *plan) {
  struct rebase *rebase = &plan->rebase;
  for (unsigned i = 0; i < rebase->carrier_count; i++) {
    const uint64_t before = rebase->offsets[0];
    const uint64_t offset = plan->tests[i].distance + (uint64_t)plan->counter.stride;
    rebase_anchor(rebase, plan->tests[i].test.setter,
                  (uint64_t)sign_extend(offset, plan->counter.width));
    if ((i && rebase->offsets[0] != before) || crosses_carrier(rebase, &plan->tests[i]))
      return false;
  }
  return rebase->carrier_count;
}

static bool goes_on_from_zero(const struct countdown *plan, const struct exit_test *found) {
  const struct block *block = found->branch->block;
  for (unsigned s = 0; s < block->successor_count; s++)
    if ((block->successors[s]->kind == EDGE_TAKEN) == (found->condition == EXPR_EQ) &&
        counter_covers(&plan->counter, block->successors[s]->to))
      return true;
  return false;
}

static void step_and_branch(const struct countdown *plan, struct edit *edit,
                            const struct exit_test *found) {
  struct editor *editor = plan->editor;
  const struct graph *graph = editor->graph;
  struct arena *arena = graph->arena;
  const unsigned width = plan->rebase.home_width;
  const struct expr *home = expr_reg(arena, width, plan->rebase.home);
  const struct expr *zero = expr_const(arena, width, 0);
  const struct expr *stepped =
      expr_binary(arena, EXPR_PLUS, width, home, expr_const(arena, width, home_step(plan)));
  const struct expr *is_last =
      expr_binary(arena, found->condition, 1, home, expr_const(arena, width, -home_step(plan)));
  struct effect effects[] = {{EFFECT_BRANCH, found->branch->effects[0].target, is_last, false},
                             {EFFECT_SET, home, stepped, false}};
  for (unsigned i = 0; i < found->test.block_count; i++)
    edit_add_invariant(edit, found->test.blocks[i], is_last, found->test.readers[0].condition);
  struct insn *branch = editor_select(editor, effects, 2);
  if (!branch && graph->result_flags != NO_REGISTER && graph->zero_result_mode &&
      !live_at_exit(found->branch->block, graph->result_flags)) {
    const struct expr *flags = expr_flags(arena, graph->zero_result_mode, graph->result_flags);
    effects[0].value = expr_binary(arena, found->condition, 1, flags, expr_const(arena, 64, 0));
    branch = editor_select(editor, effects, 1);
    effects[0] = (struct effect){EFFECT_SET, flags,
                                 expr_compare(arena, flags->flag_mode, stepped, zero), false};
    edit_insert_before(edit, found->branch, editor_select(editor, effects, 2));
  }
  edit_replace(edit, found->branch, branch);
}

/* A compare that also steps a counter that stays is left with the step. */
static void drop_compare(const struct countdown *plan, struct edit *edit,
                         const struct exit_test *found) {
  struct insn *compare = found->test.setter;
  const struct effect *step = insn_set_of(compare, plan->counter.reg);
  if (step && plan->rebase.keeps_counter)
    edit_replace(edit, compare, editor_select(plan->editor, step, 1));
  else if (compare != found->branch)
    edit_remove(edit, compare);
}

static bool commit_countdown(struct countdown *plan, unsigned home_width, const char *rewrite) {
  struct edit edit = edit_begin(plan->editor->graph);
  plan->rebase.home_width = home_width;
  for (unsigned i = 0; i < plan->rebase.carrier_count && !edit.failed; i++) {
    edit.failed = home_width > plan->counter.width &&
                  (!is_unit(plan->counter.stride) || goes_on_from_zero(plan, &plan->tests[i]));
    step_and_branch(plan, &edit, &plan->tests[i]);
    drop_compare(plan, &edit, &plan->tests[i]);
  }
  rebase_edit(plan->editor, &edit, &plan->rebase);
  return editor_commit(plan->editor, &edit, rewrite);
}

/* Whether the range leaves a register alone, and if `is_free`, has no use for it either. */
static bool is_spared(const struct counter *counter, reg_id reg, bool is_free) {
  for (unsigned i = 0; i < counter->block_count; i++)
    if (block_writes_register(counter->blocks[i], reg) ||
        (is_free && live_at_entry(counter->blocks[i], reg)))
      return false;
  return true;
}

static bool count_down_from(struct editor *editor, struct insn *insn, reg_id reg, reg_id home,
                            const char *rewrite) {
  const unsigned word_width = editor->graph->word_width;
  struct countdown plan;
  struct exit_test first;
  struct counter *counter = &plan.counter;
  if (!match_test(&first, editor->graph, insn, reg, word_width) ||
      !counter_find(counter, editor->graph, insn->block, reg) ||
      (first.limit != NO_REGISTER && !is_spared(counter, first.limit, false)) ||
      (home != reg && !is_spared(counter, home, true)))
    return false;
  counter->width = first.width < counter->width ? first.width : counter->width;
  plan.editor = editor;
  plan.rebase = (struct rebase){.counter = counter,
                                .home = home,
                                .partner = first.limit,
                                .sign = counter->stride == 1 ? -1 : 1,
                                .partner_sign = 1};
  plan.rebase.keeps_counter = find_tests(&plan, &first) && home != reg;
  if (!rebase_solve(&plan.rebase, editor->graph->arena) || !anchor_at_tests(&plan))
    return false;
  return (home == reg && commit_countdown(&plan, counter->width, rewrite)) ||
         ((home != reg || counter->width < word_width) &&
          commit_countdown(&plan, word_width, rewrite));
}

bool count_down(struct editor *editor, struct insn *insn, reg_id home, const char *rewrite) {
  for (unsigned i = 0; i < insn->read_count && insn->block->loop; i++) {
    const reg_id reg = insn->reads[i];
    if (editor->graph->registers[reg].kind == REGISTER_GENERAL && live_at_entry(insn->block, reg) &&
        count_down_from(editor, insn, reg, home == NO_REGISTER ? reg : home, rewrite))
      return true;
  }
  return false;
}

static bool count_down_in_place(struct editor *editor, struct insn *insn) {
  return count_down(editor, insn, NO_REGISTER, "loop.countdown");
}

const struct peephole loop_countdown = {
    .rewrites = {"loop.countdown"},
    .operators = ANY_TEST,
    .needs_allocation = true,
    .apply = count_down_in_place,
};
