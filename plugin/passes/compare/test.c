#include "passes/compare/test.h"

const struct effect *compare_effect(const struct insn *insn) {
  for (unsigned i = 0; i < insn->effect_count; i++)
    if (insn->effects[i].kind == EFFECT_SET && insn->effects[i].value->code == EXPR_COMPARE)
      return &insn->effects[i];
  return NULL;
}

const struct effect *sole_branch(const struct insn *insn) {
  const bool branches = insn->effect_count && insn->effects[0].kind == EFFECT_BRANCH;
  return branches && !insn_has_effect(insn, EFFECT_SET) ? insn->effects : NULL;
}

/* False if `expr` reads the flags in any way but through one condition. */
static bool find_condition(const struct expr *expr, reg_id flags, const struct expr **found) {
  if (expr_is_condition(expr->code) && expr->operand[0]->code == EXPR_REG &&
      expr->operand[0]->reg == flags) {
    const bool is_first = !*found;
    *found = expr;
    return is_first;
  }
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (!find_condition(expr->operand[i], flags, found))
      return false;
  return expr->code != EXPR_REG || expr->reg != flags;
}

const struct expr *condition_read(const struct graph *graph, const struct insn *insn,
                                  const struct effect *compare) {
  const struct expr *condition = NULL;
  for (unsigned i = 0; i < insn->effect_count; i++)
    if (insn->effects[i].value &&
        !find_condition(insn->effects[i].value, compare->target->reg, &condition))
      return NULL;
  return condition && flags_answer(graph, compare->value->flag_mode,
                                   condition->operand[0]->flag_mode, condition->code)
             ? condition
             : NULL;
}

static bool add_reader(struct test *test, const struct graph *graph, struct insn *insn) {
  const struct expr *condition = condition_read(graph, insn, compare_effect(test->setter));
  if (!condition || test->reader_count == READER_LIMIT)
    return false;
  test->readers[test->reader_count].insn = insn;
  test->readers[test->reader_count++].condition = condition;
  return true;
}

static bool find_readers(struct test *test, const struct graph *graph) {
  struct live_range range;
  if (!live_range_find(&range, test->setter, test->flags) || range.block_count > TEST_BLOCK_LIMIT)
    return false;
  for (unsigned i = 0; i < range.use_count; i++)
    if (!add_reader(test, graph, range.uses[i]))
      return false;
  for (; test->block_count < range.block_count; test->block_count++)
    test->blocks[test->block_count] = range.blocks[test->block_count];
  return test->reader_count;
}

bool test_find(struct test *test, const struct graph *graph, struct insn *insn) {
  const struct effect *set = compare_effect(insn);
  const struct effect *branch = sole_branch(insn);
  const struct expr *relation = set ? set->value : branch ? branch->value : NULL;
  if (!relation || !relation->operand_count || relation->operand[0]->flag_mode)
    return false;
  test->setter = insn;
  test->left = relation->operand[0];
  test->right = relation->operand[1];
  test->flags = set ? set->target->reg : NO_REGISTER;
  test->reader_count = test->block_count = 0;
  if (set)
    return find_readers(test, graph);
  test->readers[0].insn = insn;
  test->readers[test->reader_count++].condition = relation;
  return true;
}

void test_encode(struct test *test, struct values *values, const struct insn *position) {
  struct value *left = value_read(values, position, test->left);
  struct value *right = value_read(values, position, test->right);
  test->shape = value_shape(left, right);
  for (unsigned i = 0; i < test->reader_count; i++)
    predicate_encode(&test->readers[i].predicate, values, test->readers[i].condition->code, left,
                     right);
}

bool test_stands_alone(const struct test *test) {
  const struct insn *setter = test->setter;
  for (unsigned i = 0; i < setter->write_count; i++)
    if (setter->writes[i] != test->flags && live_after(setter, setter->writes[i]))
      return false;
  return !insn_may_write_memory(setter);
}

static bool is_reader(const struct test *test, const struct insn *insn) {
  for (unsigned i = 0; i < test->reader_count; i++)
    if (test->readers[i].insn == insn)
      return true;
  return false;
}

static bool hands_on_flags(const struct test *test, const struct block *block) {
  return block == test->setter->block ? !written_between(test->setter, NULL, test->flags)
                                      : !block_writes_register(block, test->flags);
}

static bool block_sees_write(const struct test *test, const struct block *block,
                             const struct insn *first, reg_id reg) {
  bool written = false;
  for (const struct insn *insn = first; insn; insn = insn->next) {
    if (written && is_reader(test, insn))
      return true;
    written |= insn != test->setter && insn_writes(insn, reg);
  }
  return written && test->block_count && live_at_exit(block, test->flags) &&
         hands_on_flags(test, block);
}

bool test_sees_write(const struct test *test, const struct insn *start, reg_id reg) {
  for (unsigned i = 0; i < test->block_count; i++)
    if (block_sees_write(test, test->blocks[i], test->blocks[i]->first, reg))
      return true;
  return block_sees_write(test, test->setter->block, start, reg);
}

struct insn *test_sole_branch(const struct test *test) {
  struct insn *reader = test->readers[0].insn;
  return test->reader_count == 1 && !test->block_count && sole_branch(reader) ? reader : NULL;
}

static const struct expr *substituted(struct arena *arena, const struct expr *expr,
                                      const struct expr *old, const struct expr *replacement) {
  if (expr == old)
    return replacement;
  if (!expr->operand_count)
    return expr;
  struct expr *copy = expr_copy(arena, expr);
  for (unsigned i = 0; i < expr->operand_count; i++)
    copy->operand[i] = substituted(arena, expr->operand[i], old, replacement);
  if (copy->code == EXPR_IF_THEN_ELSE && copy->operand[0]->code == EXPR_CONST)
    return copy->operand[copy->operand[0]->value ? 1 : 2];
  return copy;
}

void reader_effects(struct arena *arena, const struct reader *reader,
                    const struct expr *replacement, struct effect effects[INSN_MAX_EFFECTS]) {
  for (unsigned i = 0; i < reader->insn->effect_count; i++) {
    effects[i] = reader->insn->effects[i];
    if (effects[i].value)
      effects[i].value = substituted(arena, effects[i].value, reader->condition, replacement);
  }
}
