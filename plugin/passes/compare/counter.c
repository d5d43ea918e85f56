/* Makes one branch-on-count of a decrement, its compare and their branch, after allocation.
 *
 *   before:  addi  r7,r7,-1       after:  mtctr r7      in front of the loop
 *            cmpwi r7,0                   ...
 *            beq   done                   bdz   done
 *
 * z counts in the register itself, which needs no loop. POWER needs its count register to be free
 * throughout one, and loop/countdown.c does that. */
#include "passes/compare/state.h"
#include "passes/loop/countdown.h"
#include "support/arena.h"
#include "support/bits.h"

enum { NARROWEST_COUNTER = 32 };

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
                              const struct countdown *countdown) {
  const struct expr *counter = countdown->counter;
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

static bool use_count_register(struct editor *editor, struct insn *insn) {
  for (reg_id reg = 0; reg < HARD_REGISTER_LIMIT; reg++)
    if (editor->graph->registers[reg].bank == BANK_COUNT &&
        editor->graph->registers[reg].kind == REGISTER_SPECIAL)
      return count_down(editor, insn, reg, "compare.count-register");
  return false;
}

static bool branch_on_count(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_test(editor, insn);
  struct countdown countdown;
  if (!pass)
    return false;
  struct edit edit = edit_begin(editor->graph);
  edit.failed = !find_countdown(pass, &pass->test, &countdown);
  if (!edit.failed)
    replace_countdown(pass, &edit, &countdown);
  return editor_commit(editor, &edit, "compare.branch-on-count") ||
         use_count_register(editor, insn);
}

const struct peephole compare_counter = {
    .rewrites = {"compare.branch-on-count", "compare.count-register"},
    .operators = ANY_TEST,
    .needs_allocation = true,
    .apply = branch_on_count,
};
