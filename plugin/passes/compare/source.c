#include "passes/compare/source.h"

#include "desc/insn.h"
#include "support/bits.h"

bool matches_find(struct matches *matches, struct compare_state *pass, const struct test *earlier,
                  struct value *left, struct value *right) {
  if (value_shape(left, right) != pass->test.shape ||
      !predicate_is_near(&pass->test.readers[0].predicate, left, right))
    return false;
  struct comparison comparison;
  comparison_make(&comparison, &pass->values, left, right, CONDITIONS_SIGNED | CONDITIONS_UNSIGNED);
  *matches = (struct matches){.tests = {&pass->test, earlier}, .test_count = earlier ? 2 : 1};
  for (unsigned t = 0; t < matches->test_count; t++) {
    const struct test *test = matches->tests[t];
    for (unsigned r = 0; r < test->reader_count; r++) {
      matches->conditions[t][r] = comparison_matches(&comparison, &test->readers[r].predicate);
      if (!matches->conditions[t][r])
        return false;
    }
  }
  return true;
}

struct insn *select_reader(struct editor *editor, const struct reader *reader,
                           enum expr_code condition, const struct expr *left,
                           const struct expr *right) {
  struct arena *arena = editor->graph->arena;
  struct effect effects[INSN_MAX_EFFECTS];
  reader_effects(arena, reader,
                 expr_binary(arena, condition, reader->condition->width, left, right), effects);
  const unsigned count = sole_branch(reader->insn) ? 1 : reader->insn->effect_count;
  struct insn *selected = editor_select(editor, effects, count);
  const struct expr *choice = effects[0].value;
  if (selected || choice->code != EXPR_IF_THEN_ELSE ||
      reader->insn->effects[0].value->operand[0] != reader->condition)
    return selected;
  /* POWER's isel can test a bit of the flags only for being set. */
  effects[0].value =
      expr_choice(arena, expr_binary(arena, condition_reversed(condition), 1, left, right),
                  choice->operand[2], choice->operand[1]);
  return editor_select(editor, effects, count);
}

static enum expr_code first_condition(unsigned conditions) {
  return (enum expr_code)(EXPR_EQ + trailing_zeros(conditions));
}

/* One compare is not traded for another just because a model gives that a shorter latency. */
static bool commit(struct compare_state *pass, struct edit *edit, const struct source *source,
                   const char *rewrite) {
  edit->keeps_values = true;
  const struct test *test = &pass->test;
  if (source->insn == test->setter && !source->widens && !test_reads_memory(test)) {
    unsigned length = 0;
    for (const struct insn *insn = test->setter->block->first; insn; insn = insn->next)
      length++;
    if (editor_gain(pass->editor, edit) <= 0 ||
        edit_revision(edit, test->setter->block)->count >= length)
      return false;
  }
  return editor_commit(pass->editor, edit, rewrite);
}

/* One try at an edit, with one flags register in one mode. */
struct attempt {
  struct compare_state *pass;
  const struct source *source;
  const struct matches *matches;
  const struct expr *flags;
  unsigned conditions; /* Those that the new flags give. */
  struct edit edit;
};

static bool covers(const struct matches *matches, unsigned conditions) {
  for (unsigned t = 0; t < matches->test_count; t++)
    for (unsigned r = 0; r < matches->tests[t]->reader_count; r++)
      if (!(matches->conditions[t][r] & conditions))
        return false;
  return true;
}

static void relate_reader(struct attempt *attempt, const struct test *test,
                          const struct reader *reader, enum expr_code condition) {
  const struct compare_state *pass = attempt->pass;
  const struct expr *old = reader->condition;
  for (const struct reader *other = test->readers; other != reader; other++)
    if (expr_equal(other->condition, old))
      return;
  const struct expr *after =
      expr_binary(pass->arena, condition, 1, attempt->flags, expr_const(pass->arena, 64, 0));
  for (unsigned i = 0; i < test->block_count; i++)
    edit_add_invariant(&attempt->edit, test->blocks[i], after,
                       expr_binary(pass->arena, old->code, 1, old->operand[0], old->operand[1]));
  for (unsigned i = 0; test == &pass->test && i < pass->route_length; i++)
    edit_add_invariant(&attempt->edit, pass->route[i], after,
                       expr_binary(pass->arena, old->code, 1, test->left, test->right));
}

static bool rewire_reader(struct attempt *attempt, const struct test *test,
                          const struct reader *reader, unsigned conditions) {
  struct compare_state *pass = attempt->pass;
  const struct expr *old = reader->condition;
  if (conditions & condition_bit(old->code) && expr_equal(old->operand[0], attempt->flags)) {
    relate_reader(attempt, test, reader, old->code);
    return true;
  }
  for (; conditions; conditions &= conditions - 1) {
    const enum expr_code condition = first_condition(conditions);
    struct insn *selected = select_reader(pass->editor, reader, condition, attempt->flags,
                                          expr_const(pass->arena, 64, 0));
    if (selected) {
      edit_replace(&attempt->edit, reader->insn, selected);
      relate_reader(attempt, test, reader, condition);
      return true;
    }
  }
  return false;
}

static bool sets_known_flags(const struct insn *insn) {
  const struct desc_insn *record = insn ? sole_record(insn->assembly) : NULL;
  return record && record->flags.kind > DESC_FLAGS_UNKNOWN && compare_effect(insn);
}

/* Whether the source is only to have its own result compared with zero. */
static bool tests_own_result(const struct source *source) {
  const struct effect *set = insn_single_set(source->insn);
  return set && set->value == source->left && source->effects == source->insn->effects &&
         source->right->code == EXPR_CONST && !source->right->value;
}

static struct insn *select_unpatterned(const struct attempt *attempt) {
  const struct source *source = attempt->source;
  const struct expr *result = source->left;
  const bool in_range =
      (result->code == EXPR_PLUS || result->code == EXPR_MINUS) &&
      fact_cannot_overflow(result->code, fact_of(source->insn, result->operand[0]),
                           fact_of(source->insn, result->operand[1]), true);
  return select_flag_setting(&attempt->pass->editor->selector, source->insn, attempt->flags,
                             in_range);
}

static struct insn *select_setter(const struct attempt *attempt) {
  const struct source *source = attempt->source;
  const struct expr *flags = attempt->flags;
  struct effect effects[INSN_MAX_EFFECTS + 1] = {
      {EFFECT_SET, flags,
       expr_compare(attempt->pass->arena, flags->flag_mode, source->left, source->right), false}};
  const struct effect *present = compare_effect(source->insn);
  if (present && source->effects == source->insn->effects && expr_equal(present->target, flags) &&
      expr_equal(present->value, effects[0].value))
    return source->insn;
  unsigned count = 1;
  for (unsigned i = 0; i < source->effect_count; i++)
    if (!source->effects[i].target->flag_mode)
      effects[count++] = source->effects[i];
  if (count > INSN_MAX_EFFECTS)
    return NULL;
  struct insn *setter = editor_select(attempt->pass->editor, effects, count);
  if (!setter && tests_own_result(source))
    setter = select_unpatterned(attempt);
  return sets_known_flags(setter) ? setter : NULL;
}

static void place_setter(struct attempt *attempt, struct insn *setter) {
  struct edit *edit = &attempt->edit;
  const struct test *test = &attempt->pass->test;
  const struct source *source = attempt->source;
  const bool is_fused = test->flags == NO_REGISTER;
  if (source->insn == test->setter && is_fused)
    edit_insert_before(edit, edit_current(edit, test->setter), setter);
  else if (setter != source->insn)
    edit_replace(edit, edit_current(edit, source->insn), setter);
  if (source->insn != test->setter && !is_fused)
    edit_remove(edit, test->setter);
  if (source->preparation)
    edit_insert_before(edit, setter, source->preparation);
}

static bool try_flags(struct attempt *attempt, const struct edit *base, const char *rewrite) {
  struct compare_state *pass = attempt->pass;
  struct insn *setter = select_setter(attempt);
  if (!setter)
    return false;
  /* The bridge knows that some instructions tell less than their mode promises. */
  attempt->conditions &=
      pass->editor->graph->flag_modes[compare_effect(setter)->value->flag_mode].conditions;
  attempt->edit = edit_fork(base);
  for (unsigned t = 0; t < attempt->matches->test_count; t++) {
    const struct test *test = attempt->matches->tests[t];
    for (unsigned r = 0; r < test->reader_count; r++)
      if (!rewire_reader(attempt, test, &test->readers[r],
                         attempt->matches->conditions[t][r] & attempt->conditions))
        return false;
  }
  place_setter(attempt, setter);
  return commit(pass, &attempt->edit, attempt->source, rewrite);
}

/* Whether flags that the source leaves in `reg` would reach every reader, and harm nothing. */
static bool is_free(const struct attempt *attempt, reg_id reg) {
  const struct compare_state *pass = attempt->pass;
  const struct test *test = &pass->test;
  const struct insn *source = attempt->source->insn;
  const struct test *earlier = attempt->matches->tests[1];
  const bool is_ours =
      earlier ? reg == earlier->flags
              : reg == test->flags && source->block == test->setter->block &&
                    (source == test->setter || insn_writer_before(source, reg) == test->setter);
  if ((!is_ours && live_after(source, reg)) ||
      (earlier && test_sees_write(earlier, source->next, reg)))
    return false;
  if (!pass->route_length)
    return !test_sees_write(test, source->next, reg);
  for (unsigned i = 0; i < pass->route_length; i++)
    if (pass->route[i] != test->setter->block && block_writes_register(pass->route[i], reg))
      return false;
  return !written_between(source, NULL, reg) &&
         !test_sees_write(test, test->setter->block->first, reg);
}

/* A pseudo has one mode for good, so it gives way to a fresh one unless it is set just as now. */
static reg_id usable_as(struct attempt *attempt, reg_id reg, unsigned mode) {
  struct compare_state *pass = attempt->pass;
  const struct effect *set = insn_set_of(attempt->source->insn, reg);
  if (register_is_hard(reg) || (set && set->target->flag_mode == mode))
    return reg;
  if (!pass->spare_flags[mode])
    pass->spare_flags[mode] = pass->editor->host->new_pseudo(pass->editor->host, 0, mode);
  return pass->spare_flags[mode];
}

static bool try_register(struct attempt *attempt, reg_id reg, const struct edit *base,
                         const char *rewrite) {
  struct compare_state *pass = attempt->pass;
  const struct graph *graph = pass->editor->graph;
  if (reg == NO_REGISTER || (register_is_hard(reg) && !is_free(attempt, reg)))
    return false;
  for (unsigned mode = 1; mode < graph->flag_mode_count; mode++) {
    attempt->conditions = graph->flag_modes[mode].conditions;
    if (!(graph->flag_modes[mode].readable_as & single_bit(mode)) ||
        !covers(attempt->matches, attempt->conditions))
      continue;
    const reg_id usable = usable_as(attempt, reg, mode);
    attempt->flags = expr_flags(pass->arena, mode, usable);
    if ((register_is_hard(reg) || usable != reg || is_free(attempt, reg)) &&
        try_flags(attempt, base, rewrite)) {
      pass->spare_flags[mode] = usable == reg ? pass->spare_flags[mode] : 0;
      return true;
    }
  }
  return false;
}

bool source_use(struct compare_state *pass, const struct edit *base, const struct source *source,
                const struct matches *matches, const char *rewrite) {
  struct attempt attempt = {.pass = pass, .source = source, .matches = matches};
  const reg_id usual = pass->editor->graph->result_flags;
  const reg_id own = pass->test.flags == NO_REGISTER ? usual : pass->test.flags;
  const reg_id first = matches->test_count > 1 ? matches->tests[1]->flags : own;
  const reg_id second = matches->test_count > 1 ? own : usual;
  return try_register(&attempt, first, base, rewrite) ||
         (second != first && register_is_hard(first) && register_is_hard(second) &&
          try_register(&attempt, second, base, rewrite));
}

static bool lasts_until(const struct insn *from, const struct insn *to,
                        const struct expr *operand) {
  return operand->code == EXPR_CONST ||
         (operand->code == EXPR_REG && (from == to || !written_between(from, to, operand->reg)));
}

bool source_use_in_branch(struct compare_state *pass, const struct edit *base,
                          const struct source *source, unsigned conditions, const char *rewrite) {
  const struct test *test = &pass->test;
  struct insn *branch = test_sole_branch(test);
  if (!branch || !lasts_until(test->setter, branch, source->left) ||
      !lasts_until(test->setter, branch, source->right))
    return false;
  for (; conditions; conditions &= conditions - 1) {
    struct insn *fused = select_reader(pass->editor, test->readers, first_condition(conditions),
                                       source->left, source->right);
    if (!fused)
      continue;
    struct edit edit = edit_fork(base);
    if (source->preparation)
      edit_insert_before(&edit, test->setter, source->preparation);
    edit_replace(&edit, branch, fused);
    if (branch != test->setter)
      edit_remove(&edit, test->setter);
    return commit(pass, &edit, source, rewrite);
  }
  return false;
}

bool source_use_in_place(struct compare_state *pass, const struct edit *base,
                         const struct source *source, const struct matches *matches,
                         const char *rewrite) {
  return source_use_in_branch(pass, base, source, matches->conditions[0][0], rewrite) ||
         source_use(pass, base, source, matches, rewrite);
}

bool source_try_in_place(struct compare_state *pass, const struct source *source,
                         struct value *left, const char *rewrite) {
  struct matches matches;
  const struct edit edit = edit_begin(pass->editor->graph);
  return matches_find(&matches, pass, NULL, left,
                      value_read(&pass->values, source->insn, source->right)) &&
         source_use_in_place(pass, &edit, source, &matches, rewrite);
}
