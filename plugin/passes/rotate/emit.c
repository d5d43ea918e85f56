#include "passes/rotate/emit.h"

#include "passes/rotate/shape.h"
#include "support/bits.h"

struct emitter {
  const struct tree *tree;
  struct edit *edit;
  bool allocated;
  /* After allocation, how many reads are still to come of what each register holds. */
  unsigned reads_left[HARD_REGISTER_LIMIT];
};

static reg_id stand_in(const struct graph *graph, reg_id below) {
  while (below-- && !(graph->scratch_registers & single_bit(below) &&
                      graph->registers[below].kind == REGISTER_GENERAL))
    continue;
  return below;
}

unsigned quote_step(const struct tree *tree, const struct step *step) {
  const struct graph *graph = tree->editor->graph;
  const reg_id first = stand_in(graph, HARD_REGISTER_LIMIT);
  const reg_id second = first == NO_REGISTER ? first : stand_in(graph, first);
  const reg_id third = second == NO_REGISTER ? second : stand_in(graph, second);
  if (third == NO_REGISTER)
    return 0;
  struct step_registers registers = {.target = first, .input = second, .base = third};
  if (graph->stage == STAGE_LATE) {
    registers.base = first;
    registers.input = step->kind == STEP_IMMEDIATE ? first : second;
  }
  struct insn *insn =
      select_step(tree->editor, tree->position, step, registers, tree_target(tree)->width);
  return insn ? insn_search_cost(tree->editor, insn) : 0;
}

static void add_read(struct emitter *emitter, reg_id reg, int count) {
  if (register_is_hard(reg))
    emitter->reads_left[reg] += count;
}

static void add_reads(struct emitter *emitter, struct step_registers registers, int count) {
  add_read(emitter, registers.input, count);
  add_read(emitter, registers.base, count);
}

static void count_reads(struct emitter *emitter, const struct plan *plan) {
  if (plan && plan->step.kind == STEP_SOURCE) {
    add_read(emitter, emitter->tree->leaves[plan->step.amount].reg, 1);
  } else if (plan) {
    count_reads(emitter, plan->input);
    count_reads(emitter, plan->base);
  }
}

/* Whether nothing after the new code wants what `reg` holds in front of it. */
static bool is_spare(const struct tree *tree, reg_id reg) {
  const struct insn *root = tree->members[0].insn;
  if (reg == tree_target(tree)->reg)
    return true;
  const bool is_live =
      tree->position == root ? live_after(root, reg) : live_before(tree->position, reg);
  return !is_live && !tree->only && editor_may_write(tree->editor, root->block, reg);
}

static bool is_free(const struct emitter *emitter, reg_id reg) {
  return register_is_hard(reg) && !emitter->reads_left[reg] && is_spare(emitter->tree, reg);
}

/* Registers that the tree wrote come first, so that no new dependence arises. */
static reg_id choose_register(const struct emitter *emitter, reg_id wish, uint64_t care) {
  const struct tree *tree = emitter->tree;
  const struct expr *target = tree_target(tree);
  if (wish != NO_REGISTER && (!emitter->allocated || is_free(emitter, wish)))
    return wish;
  if (tree->only)
    return NO_REGISTER; /* What is dead now may be a source for another reader. */
  for (unsigned i = 1; i < tree->member_count && emitter->allocated; i++) {
    const reg_id reg = insn_single_set(tree->members[i].insn)->target->reg;
    if (reg != target->reg && is_free(emitter, reg))
      return reg;
  }
  uint64_t avoid = register_is_hard(target->reg) ? single_bit(target->reg) : 0;
  for (reg_id reg = 0; reg < HARD_REGISTER_LIMIT; reg++)
    avoid |= emitter->reads_left[reg] ? single_bit(reg) : 0;
  const unsigned width = care >> 32 || target->width > 32 ? 64 : 32;
  return editor_scratch(tree->editor, tree->position, tree->position, width, avoid);
}

static struct insn *select_for(const struct emitter *emitter, const struct step *step,
                               struct step_registers registers) {
  const struct tree *tree = emitter->tree;
  if (registers.target == NO_REGISTER || emitter->edit->failed)
    return NULL;
  return select_step(tree->editor, tree->position, step, registers, tree_target(tree)->width);
}

static void emit_copy(struct emitter *emitter, reg_id to, reg_id from, uint64_t care) {
  const struct step copy = {.kind = STEP_SOURCE, .care = care};
  edit_insert_before(emitter->edit, emitter->tree->position,
                     select_for(emitter, &copy, (struct step_registers){to, from, from}));
}

/* For an instruction that changes an operand: works on a copy of it, unless it is free. */
static struct insn *select_in_place(struct emitter *emitter, const struct step *step,
                                    struct step_registers *registers, reg_id wish) {
  reg_id *changed = registers->base != NO_REGISTER ? &registers->base : &registers->input;
  if (!is_free(emitter, *changed)) {
    add_reads(emitter, *registers, 1);
    const reg_id copy = choose_register(emitter, wish, step->care);
    add_reads(emitter, *registers, -1);
    emit_copy(emitter, copy, *changed,
              step->kind == STEP_SIGN ? low_mask(step->amount) : step->care);
    *changed = copy;
  }
  registers->target = *changed;
  return select_for(emitter, step, *registers);
}

/* Gives the register of the result: `wish`, if that can be. */
static reg_id emit(struct emitter *emitter, const struct plan *plan, reg_id wish) {
  if (plan->step.kind == STEP_SOURCE)
    return emitter->tree->leaves[plan->step.amount].reg;
  const bool in_place = emitter->allocated && plan->base && plan->step.kind == STEP_ROTATE;
  const reg_id base_wish = in_place ? wish : NO_REGISTER;
  const bool base_first = plan->base && !plan_takes_input_first(emitter->tree->search, plan);
  const reg_id base = base_first ? emit(emitter, plan->base, base_wish) : NO_REGISTER;
  struct step_registers registers = {NO_REGISTER, emit(emitter, plan->input, NO_REGISTER), base};
  if (plan->base && !base_first)
    registers.base = emit(emitter, plan->base, base_wish);
  add_reads(emitter, registers, -1);

  struct insn *insn = NULL;
  if (!in_place) {
    registers.target = choose_register(emitter, wish, plan->step.care);
    insn = select_for(emitter, &plan->step, registers);
  }
  if (!insn && emitter->allocated)
    insn = select_in_place(emitter, &plan->step, &registers, wish);
  edit_insert_before(emitter->edit, emitter->tree->position, insn);
  add_read(emitter, registers.target, 1);
  return registers.target;
}

reg_id emit_value(struct edit *edit, const struct tree *tree, const struct plan *plan) {
  struct emitter emitter = {tree, edit, false, {0}};
  return emit(&emitter, plan, NO_REGISTER);
}

void emit_plan(struct edit *edit, const struct tree *tree, const struct plan *plan) {
  struct emitter emitter = {tree, edit, edit->graph->stage == STAGE_LATE, {0}};
  const reg_id target = tree_target(tree)->reg;
  count_reads(&emitter, plan);
  const reg_id result = emit(&emitter, plan, target);
  if (result != target)
    emit_copy(&emitter, target, result, tree->goal.care);
  for (unsigned i = 0; i < tree->member_count; i++)
    if (tree->members[i].dies && tree->members[i].insn != tree->only)
      edit_remove(edit, tree->members[i].insn);
}
