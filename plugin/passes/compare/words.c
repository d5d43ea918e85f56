/* Does a sum, a difference or logic on two words one word at a time, where an operand is made of
 * words. z would otherwise take them through the stack into a vector register, and back.
 *
 *   before:  stg   x,168(r15)        after:  algr  l,x
 *            vl    v2,160(r15)               alcgr h,zero
 *            vlvgp v0,h,l
 *            vaq   v0,v0,v2
 *            vst   v0,160(r15)
 *
 * Safe when the flags are dead. GCC then splits each pair that is only used by words. */
#include "passes/compare/truth.h"

/* A load waits at least this long for the stores that it gathers. */
static const double CROSSING_CYCLES = 8;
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

/* By moves into its words, or by an insn such as a widening multiply. */
static bool is_made_of_words(const struct graph *graph, const struct insn *reader, reg_id pair) {
  const struct insn *writer = insn_writer_before(reader, pair);
  if (!writer || writer->access_count)
    return false;
  const struct effect *set = insn_set_of(writer, pair);
  if (set && expr_is_word_of_pair(set->value->operand[0]) && !insn_reads(writer, pair))
    return is_made_of_words(graph, writer, writer->reads[0]);
  for (unsigned i = 0; !set && i < writer->read_count; i++)
    if (graph->registers[writer->reads[i]].kind == REGISTER_GENERAL)
      return true;
  return set && insn_reads(writer, pair);
}

/* A pair from storage would take two loads, and most likely two stores. */
static bool prefers_words(const struct graph *graph, const struct insn *root) {
  bool has_words = false;
  for (unsigned i = 0; i < root->read_count; i++) {
    if (root->sources[i] && root->sources[i]->access_count)
      return false;
    has_words |= is_made_of_words(graph, root, root->reads[i]);
  }
  return has_words;
}

static const struct expr *in_register(struct sequence *sequence, const struct expr *word) {
  return word->code == EXPR_REG ? word : sequence_compute(sequence, word);
}

static const struct expr *combined(struct sequence *sequence, const struct expr *operation) {
  const struct expr *left = word_source(sequence->root, operation->operand[0]);
  const struct expr *right = word_source(sequence->root, operation->operand[1]);
  if (left->code == EXPR_CONST && !left->value)
    return operation->code == EXPR_AND ? left : in_register(sequence, right);
  if (right->code == EXPR_CONST && !right->value)
    return operation->code == EXPR_AND ? right : in_register(sequence, left);
  left = in_register(sequence, left);
  return sequence_compute(sequence, expr_binary(sequence->pass->arena, operation->code, 64, left,
                                                in_register(sequence, right)));
}

static void carry_across(struct sequence *sequence, unsigned mode, const struct expr *pair,
                         const struct expr **words) {
  struct arena *arena = sequence->pass->arena;
  const struct expr *operands[4];
  for (unsigned i = 0; i < 4; i++) {
    const struct expr *operation = i < 2 ? pair->operand[0] : pair->operand[1]->operand[0];
    operands[i] = in_register(sequence, word_source(sequence->root, operation->operand[i % 2]));
  }
  const enum expr_code code = pair->operand[0]->code;
  const struct expr *flags = code == EXPR_MINUS
                                 ? sequence_compare(sequence, mode, operands[0], operands[1], words)
                                 : sequence_add(sequence, mode, operands[0], operands[1], words);
  const struct expr *carry = expr_binary(arena, EXPR_LTU, 64, flags, expr_const(arena, 64, 0));
  words[1] = sequence_compute(sequence, with_carry(arena, code, operands[2], operands[3], carry));
}

static bool commit(struct sequence *sequence, const struct expr *const *words) {
  struct editor *editor = sequence->pass->editor;
  struct arena *arena = sequence->pass->arena;
  const struct expr *target = sequence->root->effects->target;
  if (sequence->edit.failed)
    return false;
  const struct expr *steps[] = {expr_pair(arena, words[0], expr_word_of(arena, target, true)),
                                expr_pair(arena, expr_word_of(arena, target, false), words[1])};
  for (unsigned i = 0; i < 2; i++)
    edit_insert_before(&sequence->edit, sequence->root,
                       editor_select_set(editor, target, steps[i]));
  edit_remove(&sequence->edit, sequence->root);
  sequence->edit.saved_cycles = CROSSING_CYCLES * sequence->root->block->frequency;
  return editor_commit(editor, &sequence->edit, "compare.double-word");
}

static bool split(struct editor *editor, struct insn *root) {
  const struct graph *graph = editor->graph;
  const struct effect *set = insn_single_set(root);
  const struct expr *low = set && expr_is_pair(set->value) ? set->value->operand[0] : NULL;
  if (!low || low->operand_count != 2 || set->value->operand[1]->operand_count != 2 ||
      root->block->for_size || !prefers_words(graph, root))
    return false;
  const bool carries = low->code == EXPR_PLUS || low->code == EXPR_MINUS;
  for (unsigned mode = 1; mode < (carries ? graph->flag_mode_count : 2); mode++) {
    struct sequence sequence = sequence_begin(compare_state(editor), root);
    sequence.has_values = false;
    const struct expr *words[2] = {NULL, NULL};
    for (unsigned i = 0; i < 2 && !carries; i++)
      words[i] = combined(&sequence, set->value->operand[i]);
    if (carries && mode_answers(graph, mode, condition_bit(EXPR_LTU)))
      carry_across(&sequence, mode, set->value, words);
    if (words[0] && commit(&sequence, words))
      return true;
  }
  return false;
}

const struct peephole compare_words = {
    .rewrites = {"compare.double-word"},
    .operators = OPERATOR(OTHER),
    .apply = split,
};
