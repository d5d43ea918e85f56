#include "passes/compare/truth.h"

#include "support/bits.h"

enum { NARROWEST_COMPARE = 32 };

static const struct expr *holder_of(struct compare_state *pass, const struct insn *root,
                                    const struct value *value) {
  const reg_id reg = value->expr.width >= NARROWEST_COMPARE
                         ? value_holder(&pass->values, root, value)
                         : NO_REGISTER;
  return reg != NO_REGISTER && pass->editor->graph->registers[reg].width >= value->expr.width
             ? expr_reg(pass->arena, value->expr.width, reg)
             : NULL;
}

static bool take_encoding(struct truth *truth, struct compare_state *pass, const struct insn *root,
                          const struct encoding *encoding) {
  uint64_t bound = 0;
  const bool is_range = encoding->kind == ENCODING_RANGE;
  const struct fact *fact = &encoding->left->fact;
  if (encoding->kind == ENCODING_MASK || (uint64_t)fact->max - (uint64_t)fact->min == 1 ||
      (is_range && !encoding_bound(encoding, &bound)))
    return false;
  truth->left = holder_of(pass, root, encoding->left);
  truth->right = is_range ? expr_const(pass->arena, encoding->left->expr.width, bound)
                          : holder_of(pass, root, encoding->right);
  if (!truth->left || !truth->right)
    return false;
  struct comparison comparison;
  comparison_make(&comparison, &pass->values, encoding->left,
                  value_read(&pass->values, root, truth->right),
                  CONDITIONS_SIGNED | CONDITIONS_UNSIGNED);
  const unsigned conditions = comparison_matches(&comparison, &truth->predicate);
  /* Only these can become a carry. */
  const unsigned preferred = conditions & CONDITIONS_UNSIGNED;
  truth->condition = (enum expr_code)(EXPR_EQ + trailing_zeros(preferred ? preferred : conditions));
  return conditions;
}

bool may_be_truth(const struct insn *root, const struct expr *operand) {
  if (operand->code == EXPR_CONST)
    return false;
  const struct fact fact = fact_of(root, operand);
  return (fact.min == 0 && fact.max == 1) || (fact.min == -1 && fact.max == 0);
}

bool truth_find(struct truth *truth, struct compare_state *pass, const struct insn *root,
                const struct expr *operand) {
  struct value *value = value_read(&pass->values, root, operand);
  const struct fact fact = value->fact;
  if (fact.min < -1 || fact.min > 0 || fact.max != fact.min + 1)
    return false;
  truth->when_true = fact.min ? -1 : 1;
  predicate_encode(&truth->predicate, &pass->values, EXPR_NE, value,
                   value_constant(&pass->values, operand->width, 0));
  /* The later encodings reach further back, and so leave more to be removed. */
  for (unsigned i = truth->predicate.count; i--;)
    if (take_encoding(truth, pass, root, &truth->predicate.encodings[i]))
      return !pass->values.exhausted;
  return false;
}

static void add(struct sequence *sequence, const struct effect *effects, unsigned count) {
  if (!sequence->edit.failed)
    edit_insert_before(&sequence->edit, sequence->root,
                       editor_select(sequence->pass->editor, effects, count));
}

static const struct expr *fresh(struct sequence *sequence, unsigned width) {
  struct compare_state *pass = sequence->pass;
  return expr_reg(pass->arena, width,
                  editor_scratch(pass->editor, sequence->root, sequence->root, width, 0));
}

const struct expr *sequence_compute(struct sequence *sequence, const struct expr *value) {
  const struct effect set = {EFFECT_SET, fresh(sequence, value->width), value, false};
  add(sequence, &set, 1);
  return set.target;
}

static bool may_move_to_root(const struct insn *insn, const struct insn *root, reg_id reg) {
  const struct insn *first = insn->position < root->position ? insn : root;
  const struct insn *last = first == insn ? root : insn;
  return insn != root && !register_is_hard(reg) && !insn_reads(insn, reg) &&
         !insn_reads(root, reg) && !insn_writes(root, reg) && !read_between(first, last, reg) &&
         !written_between(first, last, reg);
}

static struct insn *find_subtraction(const struct sequence *sequence,
                                     const struct expr *difference) {
  struct values *values = &sequence->pass->values;
  const struct value *wanted = value_read(values, sequence->root, difference);
  for (struct insn *insn = sequence->root->block->first; insn; insn = insn->next) {
    const struct effect *set = insn->operators == OPERATOR(MINUS) ? insn_single_set(insn) : NULL;
    if (set && value_read(values, insn, set->value) == wanted && !values->exhausted &&
        may_move_to_root(insn, sequence->root, set->target->reg))
      return insn;
  }
  return NULL;
}

const struct expr *sequence_subtract(struct sequence *sequence, const struct expr *left,
                                     const struct expr *right, const struct expr *side,
                                     const struct expr *side_value) {
  const struct expr *difference =
      expr_binary(sequence->pass->arena, EXPR_MINUS, left->width, left, right);
  struct insn *present = sequence->edit.revision_count || !sequence->has_values
                             ? NULL
                             : find_subtraction(sequence, difference);
  const struct expr *target =
      present ? insn_single_set(present)->target : fresh(sequence, left->width);
  if (present)
    edit_remove(&sequence->edit, present);
  /* RTL has the flags first, and a carry last. */
  struct effect effects[2];
  effects[!side->flag_mode] = (struct effect){EFFECT_SET, side, side_value, false};
  effects[!!side->flag_mode] = (struct effect){EFFECT_SET, target, difference, false};
  add(sequence, effects, 2);
  return target;
}

static struct effect set_flags(struct sequence *sequence, unsigned mode, const struct expr *left,
                               const struct expr *right) {
  const struct graph *graph = sequence->pass->editor->graph;
  sequence->edit.failed |=
      graph->result_flags == NO_REGISTER || live_after(sequence->root, graph->result_flags);
  return (struct effect){EFFECT_SET, expr_flags(graph->arena, mode, graph->result_flags),
                         expr_compare(graph->arena, mode, left, right), false};
}

const struct expr *sequence_compare(struct sequence *sequence, unsigned mode,
                                    const struct expr *left, const struct expr *right,
                                    const struct expr **difference) {
  const struct effect set = set_flags(sequence, mode, left, right);
  if (difference && !sequence->edit.failed)
    *difference = sequence_subtract(sequence, left, right, set.target, set.value);
  else
    add(sequence, &set, 1);
  return set.target;
}

const struct expr *sequence_add(struct sequence *sequence, unsigned mode, const struct expr *left,
                                const struct expr *right, const struct expr **sum) {
  const struct expr *value =
      expr_binary(sequence->pass->arena, EXPR_PLUS, left->width, left, right);
  *sum = fresh(sequence, left->width);
  const struct effect effects[] = {set_flags(sequence, mode, value, left),
                                   {EFFECT_SET, *sum, value, false}};
  add(sequence, effects, 2);
  return effects->target;
}

const struct expr *with_carry(struct arena *arena, enum expr_code code, const struct expr *left,
                              const struct expr *right, const struct expr *carry) {
  const unsigned width = left->width;
  return code == EXPR_MINUS
             ? expr_binary(arena, code, width, expr_binary(arena, code, width, left, right), carry)
             : expr_binary(arena, code, width, expr_binary(arena, code, width, carry, left), right);
}

void sequence_offer(struct sequence *sequence, const struct expr *value, struct edit *best) {
  struct editor *editor = sequence->pass->editor;
  if (sequence->edit.failed)
    return;
  struct edit edit = edit_fork(&sequence->edit);
  edit_replace(&edit, sequence->root,
               editor_select_set(editor, insn_single_set(sequence->root)->target, value));
  const double gain = editor_gain(editor, &edit);
  if (gain > 0 && (!best->revision_count || gain > editor_gain(editor, best)))
    *best = edit;
}
