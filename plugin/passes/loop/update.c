/* Let an access step the pointer that it uses.
 *
 *   before:  stb  r9,0(r4)             after:  addi r4,r4,-1      in front of the loop
 *            addi r4,r4,1                      ...
 *                                              stbu r9,1(r4)
 *
 * The pointer then trails by a constant, which its other readers make up for. */
#include "passes/loop/rebase.h"
#include "passes/memory/access.h"
#include "passes/peephole.h"
#include "support/arena.h"

/* The step may be part of the address, or a set of its own: POWER's doublewords have the first only
 * for a step of their size. */
static struct insn *select_updating(struct editor *editor, const struct insn *access,
                                    const struct effect *step) {
  struct arena *arena = editor->graph->arena;
  const struct expr *memory = memory_of(access);
  if (!memory)
    return NULL;
  struct expr *moved = expr_copy(arena, memory);
  moved->operand[0] = step->value;
  struct expr *updating = expr_copy(arena, moved);
  updating->size = UPDATE_BY_SUM;
  struct effect implied[2] = {{EFFECT_SET, step->target, step->value, true}};
  struct effect apart[2] = {[1] = *step};
  effects_replacing(arena, access, memory, updating, &implied[1]);
  effects_replacing(arena, access, memory, moved, &apart[0]);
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
