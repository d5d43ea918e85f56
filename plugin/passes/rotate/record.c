/* Folds a shift or a mask into the mask that follows it and also sets the flags.
 *
 *   before:  clrlwi r9,r10,28        after:  andi. r9,r10,15
 *            andi.  r9,r9,255
 *
 * Safe when the first result has no other reader, and its source lasts until the second. */
#include "passes/memory/access.h"
#include "passes/rotate/effect.h"
#include "passes/rotate/trace.h"
#include "passes/rotate/tree.h"
#include "support/bits.h"

static struct origins trace_source(void *context, const struct expr *leaf) {
  (void)context;
  return leaf->code == EXPR_REG ? origins_source(0, 0, 0, UINT64_MAX) : origins_lost();
}

static struct origins trace_result(void *first, const struct expr *leaf) {
  return leaf->code == EXPR_REG ? trace(insn_single_set(first)->value, trace_source, NULL)
                                : origins_lost();
}

static bool fold_into_record_form(struct editor *editor, struct insn *insn) {
  struct arena *arena = editor->graph->arena;
  const struct expr *compare = insn->effects->value;
  const struct expr *masked = compare && compare->code == EXPR_COMPARE ? compare->operand[0] : NULL;
  if (!masked || masked->code != EXPR_AND || insn->read_count != 1 || insn->effect_count < 2 ||
      insn->effects[1].kind != EFFECT_SET || !expr_equal(insn->effects[1].value, masked) ||
      !trace_follows(masked))
    return false;
  struct insn *first = insn->sources[0];
  if (!first || first->read_count != 1 || !moves_bits(editor, first) ||
      sole_reader(first, insn->reads[0]) != insn || written_between(first, insn, first->reads[0]))
    return false;
  const struct origins bits = trace(masked, trace_result, first);
  const struct term *term = bits.terms;
  if (bits.lost || bits.count != 1 || term->is_fill || bits.ones ||
      bits.care != low_mask(masked->width) || (term->amount && masked->width < 64))
    return false;
  const struct expr *source = expr_reg(arena, masked->width, first->reads[0]);
  source = term->amount ? expr_binary_constant(arena, EXPR_ROTATE, source, term->amount) : source;
  struct effect effects[INSN_MAX_EFFECTS];
  effects_replacing(arena, insn, masked, expr_binary_constant(arena, EXPR_AND, source, term->mask),
                    effects);
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  edit_replace(&edit, insn, editor_select(editor, effects, insn->effect_count));
  edit_remove(&edit, first);
  return editor_commit(editor, &edit, "rotate.record-form");
}

const struct peephole rotate_record = {
    .rewrites = {"rotate.record-form"},
    .operators = OPERATOR(COMPARE),
    .apply = fold_into_record_form,
};
