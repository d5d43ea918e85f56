/* Let an access step the pointer that it uses.
 *
 *   before:  stb  r9,0(r4)             after:  addi r4,r4,-1      in front of the loop
 *            addi r4,r4,1                      ...
 *                                              stbu r9,1(r4)
 *
 * The pointer then trails by a constant, which its other readers make up for. */
#include "passes/loop/rebase.h"
#include "passes/peephole.h"
#include "support/arena.h"

/* `expr`, with its access at `address`. If it `updates`, that also leaves the address in the base.
 */
static const struct expr *moved_to(struct arena *arena, const struct expr *expr,
                                   const struct expr *address, bool updates) {
  if (!expr || !expr_contains(expr, EXPR_MEM))
    return expr;
  struct expr *copy = expr_copy(arena, expr);
  for (unsigned i = 0; i < expr->operand_count; i++)
    copy->operand[i] =
        expr->code == EXPR_MEM ? address : moved_to(arena, expr->operand[i], address, updates);
  copy->size = expr->code == EXPR_MEM && updates ? UPDATE_BY_SUM : expr->size;
  return copy;
}

static struct effect access_at(struct arena *arena, const struct effect *old,
                               const struct expr *address, bool updates) {
  return (struct effect){old->kind, moved_to(arena, old->target, address, updates),
                         moved_to(arena, old->value, address, updates), false};
}

/* The step may be part of the address, or a set of its own: POWER's doublewords have the first only
 * for a step of their size. */
static struct insn *select_updating(struct editor *editor, const struct insn *access,
                                    const struct effect *step) {
  struct arena *arena = editor->graph->arena;
  const struct effect implied[] = {{EFFECT_SET, step->target, step->value, true},
                                   access_at(arena, access->effects, step->value, true)};
  const struct effect apart[] = {access_at(arena, access->effects, step->value, false), *step};
  struct insn *found = editor_select(editor, implied, 2);
  return found ? found : editor_select(editor, apart, 2);
}

static bool reads_only_as_base(const struct insn *insn, reg_id reg) {
  const struct effect *effect = insn->effects;
  return insn->effect_count == 1 && insn->access_count == 1 && insn->accesses->base == reg &&
         insn->accesses->index == NO_REGISTER && !insn_writes(insn, reg) &&
         (effect->kind == EFFECT_STORE ? !expr_reads(effect->value, reg) : insn->read_count == 1);
}

static bool step_in_access(struct editor *editor, struct insn *step, struct insn *access) {
  const struct effect *set = insn_single_set(step);
  struct insn *carrier = select_updating(editor, access, set);
  struct counter counter;
  if (!carrier || !counter_find(&counter, editor->graph, step->block, set->target->reg) ||
      counter.width != editor->graph->word_width)
    return false;
  counter.stride = step_by(step, counter.reg).amount;
  struct rebase rebase = {.counter = &counter,
                          .home = counter.reg,
                          .partner = NO_REGISTER,
                          .sign = 1,
                          .home_width = counter.width,
                          .carriers = {access},
                          .carrier_count = 1,
                          .only_step = step};
  if (!rebase_solve(&rebase, editor->graph->arena))
    return false;
  rebase_anchor(&rebase, access, (uint64_t)counter.stride - (uint64_t)access->accesses->offset);
  struct edit edit = edit_begin(editor->graph);
  edit_replace(&edit, access, carrier);
  rebase_edit(editor, &edit, &rebase);
  return editor_commit(editor, &edit, "loop.update-form");
}

static bool use_update_form(struct editor *editor, struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  if (!insn->block->loop || !set || set->value->code != EXPR_PLUS ||
      !step_by(insn, set->target->reg).width)
    return false;
  for (struct insn *access = insn->block->first; access; access = access->next)
    if (reads_only_as_base(access, set->target->reg) && step_in_access(editor, insn, access))
      return true;
  return false;
}

const struct peephole loop_update = {
    .rewrites = {"loop.update-form"},
    .operators = OPERATOR(PLUS),
    .needs_allocation = true,
    .apply = use_update_form,
};
