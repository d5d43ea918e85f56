/* Adds or subtracts a truth value without making it: as a carry, or by a conditional move.
 *
 *   before:  clgr  b,a               after:  slgrk d,a,b
 *            lghi  t,0                       slbgr c,e
 *            alcgr t,t
 *            sgr   c,e
 *            sgr   c,t
 *            sgrk  d,a,b
 *
 * Safe when the compared registers are unchanged until the sum, and the flags or the carry are dead
 * there. The forms here are only guesses, of which selection keeps those that the CPU has. */
#include "passes/compare/truth.h"
#include "passes/memory/access.h"
#include "support/bits.h"

/* `rest + step`, if the condition holds; or else `rest`. */
struct addition {
  struct compare_state *pass;
  struct insn *root;
  struct truth truth;
  int step;
  const struct expr *rest;
  const struct expr *pair; /* The sum or difference that gives `rest` and serves nothing else. */
  struct edit best;
};

static const struct expr *binary(const struct addition *addition, enum expr_code code,
                                 const struct expr *left, const struct expr *right) {
  return expr_binary(addition->pass->arena, code, left->width, left, right);
}

static const struct expr *constant_like(const struct addition *addition, const struct expr *like,
                                        int64_t value) {
  return expr_const(addition->pass->arena, like->width, (uint64_t)value);
}

static const struct expr *reading(const struct addition *addition, enum expr_code condition,
                                  unsigned width, const struct expr *flags) {
  struct arena *arena = addition->pass->arena;
  return expr_binary(arena, condition, width, flags, expr_const(arena, 64, 0));
}

static void offer_choice(struct addition *addition, unsigned mode) {
  const struct truth *truth = &addition->truth;
  struct sequence sequence = sequence_begin(addition->pass, addition->root);
  const struct expr *stepped =
      sequence_compute(&sequence, binary(addition, EXPR_PLUS, addition->rest,
                                         constant_like(addition, addition->rest, addition->step)));
  const struct expr *flags = sequence_compare(&sequence, mode, truth->left, truth->right, NULL);
  struct arena *arena = addition->pass->arena;
  sequence_offer(
      &sequence,
      expr_choice(arena, reading(addition, truth->condition, 1, flags), stepped, addition->rest),
      &addition->best);
}

/* Where the flags are the carry. */
static void offer_flags_as_carry(struct addition *addition, unsigned mode, bool is_swapped,
                                 bool subtracts) {
  const struct truth *truth = &addition->truth;
  const struct expr *pair = addition->pair;
  const enum expr_code code = addition->step > 0 ? EXPR_PLUS : EXPR_MINUS;
  if (!pair || pair->code != code || truth->condition < EXPR_LTU ||
      (truth->right->code == EXPR_CONST && (is_swapped || subtracts)))
    return;
  struct sequence sequence = sequence_begin(addition->pass, addition->root);
  const struct expr *difference = NULL;
  const struct expr *flags =
      sequence_compare(&sequence, mode, is_swapped ? truth->right : truth->left,
                       is_swapped ? truth->left : truth->right, subtracts ? &difference : NULL);
  const struct expr *carry =
      reading(addition, is_swapped ? condition_swapped(truth->condition) : truth->condition,
              pair->width, flags);
  sequence_offer(&sequence,
                 with_carry(addition->pass->arena, code, pair->operand[0], pair->operand[1], carry),
                 &addition->best);
}

static const struct expr *as_word(struct sequence *sequence, const struct expr *value) {
  const struct graph *graph = sequence->pass->editor->graph;
  const struct expr *wide = expr_extend(graph->arena, false, graph->word_width, value);
  return wide->operand_count ? sequence_compute(sequence, wide) : wide;
}

/* Sets the carry to `condition` of the truth's operands, or fails the sequence. */
static void set_carry(const struct addition *addition, struct sequence *sequence,
                      const struct expr *carry, enum expr_code condition) {
  const struct expr *left = addition->truth.left;
  const struct expr *right = addition->truth.right;
  const bool is_constant = right->code == EXPR_CONST;
  if (is_constant && (condition == EXPR_LTU || condition == EXPR_GTU)) {
    right =
        constant_like(addition, right, (int64_t)right->value + (condition == EXPR_GTU ? 1 : -1));
    condition = condition == EXPR_GTU ? EXPR_GEU : EXPR_LEU;
  }
  sequence->edit.failed |= condition > EXPR_NE && condition != EXPR_GEU && condition != EXPR_LEU;
  if (sequence->edit.failed)
    return;
  if (condition <= EXPR_NE && (!is_constant || right->value)) {
    const bool is_negative = is_constant && sign_extend(right->value, right->width) < 0;
    left = sequence_compute(sequence, is_negative
                                          ? expr_plus(addition->pass->arena, left, -right->value)
                                          : binary(addition, EXPR_XOR, left, right));
    right = constant_like(addition, left, 0);
  }
  left = as_word(sequence, left);
  right = as_word(sequence, right);
  if (condition == EXPR_LEU || (condition == EXPR_GEU && !is_constant)) {
    const struct expr *less = condition == EXPR_LEU ? left : right;
    const struct expr *more = condition == EXPR_LEU ? right : left;
    sequence_subtract(sequence, more, less, carry, binary(addition, EXPR_LEU, less, more));
    return;
  }
  struct editor *editor = addition->pass->editor;
  const struct effect effects[] = {
      {EFFECT_SET,
       expr_reg(addition->pass->arena, left->width,
                editor_scratch(editor, addition->root, addition->root, left->width, 0)),
       condition == EXPR_EQ ? expr_unary(addition->pass->arena, EXPR_NEG, left->width, left)
                            : expr_plus(addition->pass->arena, left,
                                        condition == EXPR_NE ? UINT64_MAX : -right->value),
       false},
      {EFFECT_SET, carry, binary(addition, condition, left, right), false}};
  edit_insert_before(&sequence->edit, addition->root, editor_select(editor, effects, 2));
}

/* To subtract a truth value is to add its opposite, less 1. */
static void offer_carry(struct addition *addition, reg_id reg) {
  struct arena *arena = addition->pass->arena;
  const enum expr_code condition = addition->truth.condition;
  struct sequence sequence = sequence_begin(addition->pass, addition->root);
  set_carry(addition, &sequence, expr_reg(arena, addition->pass->editor->graph->word_width, reg),
            addition->step > 0 ? condition : condition_reversed(condition));
  const struct expr *carry = expr_reg(arena, addition->rest->width, reg);
  sequence_offer(&sequence,
                 expr_plus(arena, binary(addition, EXPR_PLUS, addition->rest, carry),
                           addition->step > 0 ? 0 : UINT64_MAX),
                 &addition->best);
  const struct expr *pair = addition->pair;
  if (!pair || (pair->code == EXPR_PLUS) != (addition->step > 0))
    return;
  const struct expr *second = addition->step > 0
                                  ? pair->operand[1]
                                  : expr_unary(arena, EXPR_NOT, pair->width, pair->operand[1]);
  sequence_offer(
      &sequence,
      binary(addition, EXPR_PLUS, binary(addition, EXPR_PLUS, second, carry), pair->operand[0]),
      &addition->best);
}

static const struct expr *pair_behind(const struct insn *root, const struct expr *rest) {
  const struct insn *writer = private_writer(root, rest);
  const struct effect *set = writer ? insn_single_set(writer) : NULL;
  const struct expr *pair = set ? set->value : NULL;
  return pair && (pair->code == EXPR_PLUS || pair->code == EXPR_MINUS) &&
                 pair->width == rest->width && pair->operand[0]->code == EXPR_REG &&
                 pair->operand[1]->code == EXPR_REG && has_same_inputs(pair, writer, root)
             ? pair
             : NULL;
}

static bool add_condition(struct addition *addition) {
  struct editor *editor = addition->pass->editor;
  const struct graph *graph = editor->graph;
  const enum expr_code condition = addition->truth.condition;
  addition->pair = pair_behind(addition->root, addition->rest);
  addition->best = edit_begin(editor->graph);
  for (unsigned mode = 1; mode < graph->flag_mode_count; mode++) {
    if (!mode_answers(graph, mode, condition_bit(condition)))
      continue;
    offer_choice(addition, mode);
    for (unsigned way = 0; way < 4; way++)
      offer_flags_as_carry(addition, mode, way & 1, way & 2);
  }
  for (reg_id reg = 0; reg < HARD_REGISTER_LIMIT; reg++)
    if (graph->registers[reg].bank == BANK_CARRY && !live_after(addition->root, reg))
      offer_carry(addition, reg);
  return addition->best.revision_count &&
         editor_commit(editor, &addition->best, "compare.added-truth");
}

static bool add_truth(struct editor *editor, struct insn *root) {
  const struct effect *set = insn_single_set(root);
  if (editor->graph->stage != STAGE_EARLY || !set ||
      editor->graph->registers[set->target->reg].kind != REGISTER_GENERAL)
    return false;
  const struct expr *sum = set->value;
  for (unsigned i = sum->code == EXPR_MINUS; i < 2; i++) {
    struct addition addition = {.root = root, .rest = sum->operand[!i]};
    if (addition.rest->code != EXPR_REG || !may_be_truth(root, sum->operand[i]))
      continue;
    addition.pass = compare_state(editor);
    state_renumber(addition.pass, root->block);
    if (!truth_find(&addition.truth, addition.pass, root, sum->operand[i]))
      continue;
    addition.step = sum->code == EXPR_MINUS ? -addition.truth.when_true : addition.truth.when_true;
    if (add_condition(&addition))
      return true;
  }
  return false;
}

const struct peephole compare_addend = {
    .rewrites = {"compare.added-truth"},
    .operators = OPERATOR(PLUS) | OPERATOR(MINUS),
    .apply = add_truth,
};
