/* Turn a counter to count to zero, so that one insn steps and tests it.
 *
 *   before:  ahi   r1,1                after:  srk   r1,r5,r1      in front of the loop
 *            ...                               ...
 *            crjne r1,r5,loop                  brct  r1,loop
 *
 * Every way round must step the counter once and test it once, in either order, and leave the limit
 * alone. Without a branch on count, a step that sets the flags takes the place of the compare. */
#include "passes/loop/countdown.h"

#include "edit/rename.h"
#include "passes/compare/state.h"
#include "passes/loop/rebase.h"
#include "support/arena.h"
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
  bool sets_flags; /* The compares are the carriers, and not their branches. */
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
        rebase->carrier_count++;
      else
        is_read |= !insn_single_set(insn) || !insn_writes(insn, counter->reg);
    }
    for (unsigned s = 0; s < block->successor_count; s++)
      is_read |= live_at_entry(block->successors[s]->to, counter->reg) &&
                 !counter_covers(counter, block->successors[s]->to);
  }
  return is_read;
}

static bool crosses_other_test(const struct countdown *plan, const struct exit_test *found) {
  for (const struct exit_test *other = plan->tests;
       other < plan->tests + plan->rebase.carrier_count; other++) {
    const struct block *block = other->test.setter->block;
    if (other != found && (block == found->test.setter->block ||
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
    if ((i && rebase->offsets[0] != before) || crosses_other_test(plan, &plan->tests[i]))
      return false;
  }
  return rebase->carrier_count;
}

/* Whether the range can go on once a carrier has taken the count to zero. */
static bool goes_on_from_zero(const struct countdown *plan, const struct exit_test *found) {
  const struct test *test = &found->test;
  for (unsigned b = 0; b <= test->block_count; b++) {
    const struct block *block = b ? test->blocks[b - 1] : test->setter->block;
    const bool decides = block == found->branch->block;
    for (unsigned s = 0; s < block->successor_count && (decides || plan->sets_flags); s++) {
      const struct flow_edge *edge = block->successors[s];
      if (counter_covers(&plan->counter, edge->to) &&
          (decides ? (edge->kind == EDGE_TAKEN) == (found->condition == EXPR_EQ)
                   : !block_is_among(edge->to, test->blocks, test->block_count)))
        return true;
    }
  }
  return false;
}

static struct effect step_effect(const struct countdown *plan) {
  struct arena *arena = plan->editor->graph->arena;
  const unsigned width = plan->rebase.home_width;
  const struct expr *home = expr_reg(arena, width, plan->rebase.home);
  return (struct effect){
      EFFECT_SET, home,
      expr_binary(arena, EXPR_PLUS, width, home, expr_const(arena, width, home_step(plan))), false};
}

/* The test's condition, asked of `value` and a constant. It must hold wherever the old flags live.
 */
static const struct expr *restate(struct edit *edit, const struct exit_test *found,
                                  const struct expr *value, uint64_t constant) {
  struct arena *arena = edit->graph->arena;
  const struct expr *condition =
      expr_binary(arena, found->condition, 1, value, expr_const(arena, value->width, constant));
  for (unsigned i = 0; i < found->test.block_count; i++)
    edit_add_invariant(edit, found->test.blocks[i], condition, found->test.readers[0].condition);
  return condition;
}

/* A compare that also steps a counter that stays is left with the step. */
static void step_in_branch(const struct countdown *plan, struct edit *edit,
                           const struct exit_test *found) {
  const struct effect step = step_effect(plan);
  const struct effect effects[] = {{EFFECT_BRANCH, found->branch->effects[0].target,
                                    restate(edit, found, step.target, -home_step(plan)), false},
                                   step};
  edit_replace(edit, found->branch, editor_select(plan->editor, effects, 2));
  struct insn *compare = found->test.setter;
  const struct effect *old_step = insn_set_of(compare, plan->counter.reg);
  if (old_step && plan->rebase.keeps_counter)
    edit_replace(edit, compare, editor_select(plan->editor, old_step, 1));
  else if (compare != found->branch)
    edit_remove(edit, compare);
}

/* Whatever has the flags that arithmetic sets, from the compare to its branch, takes the compare's
 * in exchange. */
static void vacate_result_flags(const struct countdown *plan, struct edit *edit,
                                const struct test *test) {
  const reg_id wanted = edit->graph->result_flags;
  struct insn *compare = test->setter;
  struct insn *first = live_before(compare, wanted) ? insn_writer_before(compare, wanted) : compare;
  edit->failed |= !first || insn_reads(first, wanted) || live_at_exit(compare->block, wanted) ||
                  (first != compare && (live_after(first, test->flags) ||
                                        written_between(first, compare, test->flags)));
  for (unsigned i = 0; i < test->block_count; i++)
    edit->failed |=
        block_writes_register(test->blocks[i], wanted) || live_at_entry(test->blocks[i], wanted);
  for (struct insn *insn = first; insn && !edit->failed; insn = insn->next) {
    if (insn == compare || !(insn_reads(insn, wanted) || insn_writes(insn, wanted)))
      continue;
    edit->failed |= insn->opaque || insn_reads(insn, plan->counter.reg);
    edit_replace(
        edit, insn,
        select_renamed(plan->editor, insn, &(struct renaming){wanted, test->flags, true, true}, 1));
  }
}

/* There, the scheduler has hidden the latency already. */
static void step_in_compare(const struct countdown *plan, struct edit *edit,
                            const struct exit_test *found) {
  const struct graph *graph = edit->graph;
  struct arena *arena = graph->arena;
  const struct effect step = step_effect(plan);
  const struct expr *flags = expr_flags(arena, graph->zero_result_mode, graph->result_flags);
  const struct expr *zero = expr_const(arena, step.target->width, 0);
  const struct effect effects[] = {
      {EFFECT_SET, flags, expr_compare(arena, flags->flag_mode, step.value, zero), false}, step};
  const struct effect branch = {EFFECT_BRANCH, found->branch->effects[0].target,
                                restate(edit, found, flags, 0), false};
  edit_replace(edit, found->test.setter, editor_select(plan->editor, effects, 2));
  edit_replace(edit, found->branch, editor_select(plan->editor, &branch, 1));
  if (found->test.flags != graph->result_flags)
    vacate_result_flags(plan, edit, &found->test);
}

/* Behind a join, nothing shows that the branch goes by the count, and so that it is not zero. */
static bool is_decided_behind_join(const struct countdown *plan, const struct test *test) {
  for (unsigned b = 0; b < test->block_count && plan->sets_flags; b++)
    if (test->blocks[b]->predecessor_count > 1)
      return true;
  return false;
}

static bool commit_countdown(struct countdown *plan, unsigned home_width, const char *rewrite) {
  struct rebase *rebase = &plan->rebase;
  struct edit edit = edit_begin(plan->editor->graph);
  rebase->home_width = home_width;
  rebase->spent_count = 0;
  for (unsigned i = 0; i < rebase->carrier_count && !edit.failed; i++) {
    const struct exit_test *found = &plan->tests[i];
    edit.failed = home_width > plan->counter.width &&
                  (!is_unit(plan->counter.stride) || goes_on_from_zero(plan, found) ||
                   is_decided_behind_join(plan, &found->test));
    (plan->sets_flags ? step_in_compare : step_in_branch)(plan, &edit, found);
    for (unsigned b = 0; b < found->test.block_count && plan->sets_flags; b++)
      ARENA_APPEND(edit.graph->arena, rebase->spent, rebase->spent_count) = found->test.blocks[b];
  }
  rebase_edit(plan->editor, &edit, rebase);
  return editor_commit(plan->editor, &edit, rewrite);
}

static bool try_carriers(struct countdown *plan, bool sets_flags, const char *rewrite) {
  const struct graph *graph = plan->editor->graph;
  struct rebase *rebase = &plan->rebase;
  plan->sets_flags = sets_flags;
  for (unsigned i = 0; i < rebase->carrier_count; i++) {
    if (sets_flags && plan->tests[i].test.flags == NO_REGISTER)
      return false;
    rebase->carriers[i] = sets_flags ? plan->tests[i].test.setter : plan->tests[i].branch;
  }
  const bool in_place = rebase->home == plan->counter.reg;
  return rebase_solve(rebase, graph->arena) && anchor_at_tests(plan) &&
         ((in_place && commit_countdown(plan, plan->counter.width, rewrite)) ||
          ((!in_place || plan->counter.width < graph->word_width) &&
           commit_countdown(plan, graph->word_width, rewrite)));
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
  const bool has_flags =
      editor->graph->result_flags != NO_REGISTER && editor->graph->zero_result_mode;
  return try_carriers(&plan, false, rewrite) ||
         (home == reg && has_flags && try_carriers(&plan, true, rewrite));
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
