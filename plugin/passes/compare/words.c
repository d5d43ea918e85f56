/* Does a sum, a difference or logic on two words one word at a time, where the values belong in
 * general registers. z would otherwise take them through the stack into a vector register, and
 * back.
 *
 *   before:  stg   x,168(r15)        after:  algr  l,x
 *            vl    v2,160(r15)               alcgr h,zero
 *            vlvgp v0,h,l
 *            vaq   v0,v0,v2
 *            vst   v0,160(r15)
 *
 * Safe when the flags are dead. GCC then splits each pair that is only used by words. */
#include "passes/compare/pairs.h"
#include "passes/compare/truth.h"

/* A way between the two register files takes several insns, and a load that waits for stores. */
static const double CROSSING_CYCLES = 32;
enum { DEPTH_LIMIT = 8 };

/* The constant, or the pseudo, that a word was set to; or else the word. */
static const struct expr *word_source(const struct insn *root, const struct expr *word) {
  const struct expr *source = word;
  const struct insn *reader = root;
  for (unsigned depth = 0; expr_is_word_of_pair(source) && depth < DEPTH_LIMIT; depth++) {
    const reg_id pair = source->operand[0]->reg;
    reader = insn_writer_before(reader, pair);
    const struct effect *set = reader ? insn_set_of(reader, pair) : NULL;
    if (!set)
      return word;
    source = set->value->operand[source->value == OTHER_HIGH_WORD];
  }
  const bool lasts = source->code == EXPR_REG && !register_is_hard(source->reg) &&
                     !written_between(reader, root, source->reg);
  return lasts || source->code == EXPR_CONST ? source : word;
}

/* A word that only copies touch looks to the allocator as well off in a floating-point register. */
static const struct expr *in_register(struct sequence *sequence, const struct expr *word) {
  return word->code == EXPR_REG || expr_is_word_of_pair(word) ? word
                                                              : sequence_compute(sequence, word);
}

/* The instructions overwrite their left operand, and may take the right one from storage. */
static void find_operands(const struct insn *root, const struct expr *operation,
                          const struct expr **operands) {
  const struct expr *right = operation->operand[1];
  const bool swaps = operation->code != EXPR_MINUS &&
                     (operation->operand[0]->code == EXPR_MEM ||
                      (expr_is_word_of_pair(right) && insn_writes(root, right->operand[0]->reg)));
  for (unsigned i = 0; i < 2; i++)
    operands[i] = word_source(root, operation->operand[i != swaps]);
}

static void prepare(struct sequence *sequence, const struct expr **operands) {
  const bool accumulates = expr_is_word_of_pair(operands[0]) &&
                           insn_writes(sequence->root, operands[0]->operand[0]->reg);
  if (operands[0]->code != EXPR_REG && !accumulates)
    operands[0] = sequence_compute(sequence, operands[0]);
  if (operands[1]->code != EXPR_MEM)
    operands[1] = in_register(sequence, operands[1]);
}

static const struct expr *combined(struct sequence *sequence, const struct expr *operation) {
  const struct expr *operands[2];
  find_operands(sequence->root, operation, operands);
  for (unsigned i = 0; i < 2; i++)
    if (operands[i]->code == EXPR_CONST && !operands[i]->value)
      return operation->code == EXPR_AND ? operands[i] : in_register(sequence, operands[!i]);
  prepare(sequence, operands);
  return sequence_compute(
      sequence, expr_binary(sequence->pass->arena, operation->code, 64, operands[0], operands[1]));
}

static void carry_across(struct sequence *sequence, unsigned mode, const struct expr *const *values,
                         const struct expr **words) {
  struct arena *arena = sequence->pass->arena;
  const struct expr *operands[4];
  for (size_t i = 0; i < 2; i++) {
    find_operands(sequence->root, i ? values[1]->operand[0] : values[0], &operands[2 * i]);
    prepare(sequence, &operands[2 * i]);
  }
  const enum expr_code code = values[0]->code;
  const struct expr *flags = code == EXPR_MINUS
                                 ? sequence_compare(sequence, mode, operands[0], operands[1], words)
                                 : sequence_add(sequence, mode, operands[0], operands[1], words);
  const struct expr *carry = expr_binary(arena, EXPR_LTU, 64, flags, expr_const(arena, 64, 0));
  words[1] = sequence_compute(sequence, with_carry(arena, code, operands[2], operands[3], carry));
}

static struct effect put_word(struct arena *arena, const struct pair_operation *operation,
                              bool is_high, const struct expr *word) {
  if (!operation->pair)
    return (struct effect){EFFECT_STORE, operation->places[is_high], word, false};
  const struct expr *other = expr_word_of(arena, operation->pair, !is_high);
  return (struct effect){EFFECT_SET, operation->pair,
                         is_high ? expr_pair(arena, other, word) : expr_pair(arena, word, other),
                         false};
}

static bool commit(struct sequence *sequence, const struct pair_operation *operation,
                   const struct expr *const *words) {
  struct editor *editor = sequence->pass->editor;
  if (sequence->edit.failed)
    return false;
  for (unsigned i = 0; i < 2; i++) {
    const bool is_high = i != editor->graph->is_big_endian;
    const struct effect put = put_word(sequence->pass->arena, operation, is_high, words[is_high]);
    edit_insert_before(&sequence->edit, sequence->root, editor_select(editor, &put, 1));
  }
  edit_remove(&sequence->edit, sequence->root);
  sequence->edit.saved_cycles = CROSSING_CYCLES * sequence->root->block->frequency;
  return editor_commit(editor, &sequence->edit, "compare.double-word");
}

static bool split(struct editor *editor, struct insn *root) {
  const struct graph *graph = editor->graph;
  struct pair_operation operation;
  if (!pair_operation_find(graph, root, &operation) || root->block->for_size ||
      !pair_web_wants_words(editor, root))
    return false;
  const enum expr_code code = operation.values[0]->code;
  const bool carries = code == EXPR_PLUS || code == EXPR_MINUS;
  for (unsigned mode = 1; mode < (carries ? graph->flag_mode_count : 2); mode++) {
    struct sequence sequence = sequence_begin(compare_state(editor), root);
    sequence.has_values = false;
    const struct expr *words[2] = {NULL, NULL};
    for (unsigned i = 0; i < 2 && !carries; i++)
      words[i] = combined(&sequence, operation.values[i]);
    if (carries && mode_answers(graph, mode, condition_bit(EXPR_LTU)))
      carry_across(&sequence, mode, operation.values, words);
    if (words[0] && commit(&sequence, &operation, words))
      return true;
  }
  return false;
}

const struct peephole compare_words = {
    .rewrites = {"compare.double-word"},
    .operators = OPERATOR(OTHER) | OPERATOR(PLUS) | OPERATOR(MINUS) | OPERATOR(AND) |
                 OPERATOR(IOR) | OPERATOR(XOR),
    .apply = split,
};
