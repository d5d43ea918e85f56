/* Lets an access advance its own base.
 *
 *   before:  lbz  r9,-1(p)           after:  lbzu r9,-1(q)
 *            addi q,p,-1
 *
 * where the allocator gives p and q one register. Safe when q is unused between the two, and p has
 * no reader from the first on. GCC does this only where p and q are one pseudo already. */
#include "passes/memory/access.h"

enum { SEARCH_DISTANCE = 16 };

static bool is_untouched(const struct insn *first, const struct insn *last, reg_id reg) {
  return !read_between(first, last, reg) && !written_between(first, last, reg);
}

static bool merge(struct editor *editor, struct insn *sum, struct insn *access) {
  struct arena *arena = editor->graph->arena;
  const struct effect *set = insn_single_set(sum);
  const struct expr *memory = access->effect_count == 1 ? memory_of(access) : NULL;
  const bool is_later = access->position > sum->position;
  if (!memory || !(expr_equal(memory->operand[0], set->value) ||
                   (is_later && expr_equal(memory->operand[0], set->target))))
    return false;
  const struct insn *first = is_later ? sum : access;
  const struct insn *last = is_later ? access : sum;
  const reg_id base = set->value->operand[0]->reg;
  const struct effect *effect = access->effects;
  if (!is_untouched(first, last, base) || !is_untouched(first, last, set->target->reg) ||
      !has_same_inputs(set->value, first, last) || live_after(last, base) ||
      insn_writes(access, base) || insn_writes(access, set->target->reg) ||
      (effect->kind == EFFECT_STORE && expr_reads(effect->value, set->target->reg)) ||
      (!is_later && insn_reads(access, set->target->reg)))
    return false;
  struct expr *updating = expr_copy(arena, memory);
  updating->size = UPDATE_BY_SUM;
  updating->operand[0] = expr_rename(arena, set->value, base, set->target->reg);
  struct effect changed;
  effects_replacing(arena, access, memory, updating, &changed);
  struct insn *merged = editor_select(editor, &changed, 1);
  if (!merged)
    return false;
  struct edit edit = edit_begin(editor->graph);
  edit_insert_before(&edit, access, editor_select_set(editor, set->target, set->value->operand[0]));
  edit_replace(&edit, access, merged);
  edit_remove(&edit, sum);
  return editor_commit(editor, &edit, "memory.update");
}

static bool use_update_form(struct editor *editor, struct insn *sum) {
  const struct effect *set = insn_single_set(sum);
  if (editor->graph->stage != STAGE_EARLY || !set || register_is_hard(set->target->reg) ||
      set->value->operand[0]->code != EXPR_REG || register_is_hard(set->value->operand[0]->reg) ||
      set->value->operand[1]->code != EXPR_CONST || !live_at_exit(sum->block, set->target->reg))
    return false;
  struct insn *before = sum->previous;
  struct insn *after = sum->next;
  for (unsigned distance = 0; distance < SEARCH_DISTANCE; distance++) {
    if ((before && before->access_count == 1 && merge(editor, sum, before)) ||
        (after && after->access_count == 1 && merge(editor, sum, after)))
      return true;
    before = before ? before->previous : NULL;
    after = after ? after->next : NULL;
  }
  return false;
}

const struct peephole memory_update = {
    .rewrites = {"memory.update"},
    .operators = OPERATOR(PLUS),
    .apply = use_update_form,
};
