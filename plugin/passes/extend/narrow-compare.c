/* Compare the words, where nothing else wants their extension.
 *
 *   before:  clrldi r9,r9,32           after:  cmplw r9,r30
 *            cmpld  r9,r30
 *
 * Safe when the other operand is extended likewise. Zero extension keeps only the unsigned order.
 */
#include "passes/compare/test.h"
#include "passes/peephole.h"
#include "support/arena.h"
#include "support/bits.h"

enum { WORD = 32 };

static const struct expr *low_word(struct arena *arena, const struct expr *operand, reg_id result,
                                   reg_id source) {
  if (operand->code == EXPR_CONST)
    return expr_const(arena, WORD, operand->value);
  return expr_reg(arena, WORD, operand->reg == result ? source : operand->reg);
}

static bool is_extended(const struct insn *compare, const struct expr *operand, bool is_signed) {
  return (operand->code == EXPR_REG || operand->code == EXPR_CONST) &&
         fact_is_extended(fact_of(compare, operand), WORD, is_signed);
}

static struct insn *select_narrow(struct editor *editor, struct insn *compare,
                                  const struct effect *extension) {
  struct arena *arena = editor->graph->arena;
  const bool is_signed = extension->value->code == EXPR_SIGN_EXTEND;
  struct test test;
  if (!test_find(&test, editor->graph, compare) || test.block_count ||
      !(insn_single_set(compare) || sole_branch(compare)) ||
      !is_extended(compare, test.left, is_signed) || !is_extended(compare, test.right, is_signed))
    return NULL;
  for (unsigned i = 0; i < test.reader_count && !is_signed; i++)
    if (!(condition_bit(test.readers[i].condition->code) & CONDITIONS_UNSIGNED))
      return NULL;
  struct effect effect = compare->effects[0];
  struct expr *relation = expr_copy(arena, effect.value);
  for (unsigned i = 0; i < 2; i++)
    relation->operand[i] = low_word(arena, relation->operand[i], extension->target->reg,
                                    extension->value->operand[0]->reg);
  effect.value = relation;
  return editor_select(editor, &effect, 1);
}

/* The one insn that wants more of `reg` than a word, if it is in this block. */
static struct insn *sole_wide_reader(const struct insn *writer, reg_id reg) {
  struct insn *reader = writer->next;
  while (reader && bit_length(demand_by(reader, reg)) <= WORD && !insn_writes(reader, reg))
    reader = reader->next;
  return reader && !insn_writes(reader, reg) && bit_length(demand_after(reader, reg)) <= WORD
             ? reader
             : NULL;
}

static bool narrow_compare(struct editor *editor, struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  const struct expr *source = set ? set->value->operand[0] : NULL;
  if (!source || source->code != EXPR_REG || source->width != WORD)
    return false;
  const reg_id result = set->target->reg;
  struct insn *compare = sole_wide_reader(insn, result);
  if (!compare || written_between(insn, compare, source->reg) ||
      (result != source->reg &&
       (live_after(compare, result) || read_between(insn, compare, result))))
    return false;
  struct edit edit = edit_begin(editor->graph);
  edit_replace(&edit, compare, select_narrow(editor, compare, set));
  edit_remove(&edit, insn);
  return editor_commit(editor, &edit, "extend.narrow-compare");
}

const struct peephole extend_narrow_compare = {
    .rewrites = {"extend.narrow-compare"},
    .operators = OPERATOR(ZERO_EXTEND) | OPERATOR(SIGN_EXTEND),
    .needs_allocation = true,
    .apply = narrow_compare,
};
