#include "passes/extend/copies.h"

#include "edit/readers.h"
#include "support/bits.h"

static const struct expr *whole(const struct editor *editor, reg_id reg) {
  return expr_reg(editor->graph->arena, editor->graph->word_width, reg);
}

void read_source_instead(struct editor *editor, struct edit *edit, struct insn *insn,
                         reg_id source) {
  const reg_id result = insn_single_set(insn)->target->reg;
  if (result != source) {
    edit->failed |= editor->graph->stage == STAGE_EARLY && register_is_hard(source);
    /* A web makes the two equal in every bit, and may lean on that round a loop. */
    const uint64_t exact =
        edit->revision_count ? low_mask(insn_single_set(insn)->target->width) : 0;
    redirect_readers(editor, edit, insn, result, whole(editor, source), exact);
  }
  edit_remove(edit, insn);
}

/* `insn` with its result in another register. */
static struct insn *select_writing(struct editor *editor, const struct insn *insn, reg_id from,
                                   reg_id to) {
  const struct effect *set = insn_set_of(insn, from);
  if (!set || set->implied || insn_writes(insn, to))
    return NULL;
  return editor_select_changed(
      editor, insn, set, expr_rename(editor->graph->arena, set->target, from, to), set->value);
}

void compute_in_place(struct editor *editor, struct edit *edit, struct insn *insn, reg_id source) {
  const struct expr *result = insn_single_set(insn)->target;
  struct insn *definition = insn_writer_before(insn, source);
  edit->failed |= !definition || result->reg == source || editor->graph->stage == STAGE_EARLY ||
                  live_after(definition, result->reg) ||
                  written_between(definition, insn, result->reg);
  /* A web may count on the source's upper bits further on, even where the source is dead. */
  edit->failed |= edit_invariants_read_at_exit(edit, insn->block, source) &&
                  !written_between(insn, NULL, source);
  if (edit->failed)
    return;
  edit->keeps_values = false;
  struct insn *current = edit_current(edit, definition);
  struct insn *in_place = select_writing(editor, current, source, result->reg);
  if (in_place)
    in_place->stands_for = insn;
  edit_replace(edit, current, in_place);
  redirect_between(editor, edit, definition, insn, source, whole(editor, result->reg));
  redirect_readers(editor, edit, insn, source, whole(editor, result->reg), 0);
  edit_remove(edit, insn);
}

void copy_source(struct editor *editor, struct edit *edit, struct insn *insn, reg_id source) {
  const struct expr *result = insn_single_set(insn)->target;
  edit->failed |= insn_copy_source(insn) == source;
  if (edit->failed)
    return;
  edit_replace(
      edit, insn,
      editor_select_set(editor, result, expr_reg(editor->graph->arena, result->width, source)));
}
