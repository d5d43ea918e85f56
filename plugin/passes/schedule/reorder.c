/* Cuts a block into runs that end at a call or at the search's limit, and shortens and orders each.
 */
#include "passes/schedule/scheduler.h"

#include "support/bits.h"

/* Runs for each call of the function, from which a block earns the exact search. */
static const double HOT_FREQUENCY = 2;

/* What a stall is taken to cost where the model hides it. */
static const double STALL_CYCLES = 0.25;

static void lay_out(struct layout *layout) {
  struct scheduler *scheduler = layout->scheduler;
  struct sched_region *region = &layout->region;
  const struct insn *first = layout->body.insns[0];
  const struct insn *last = layout->body.insns[layout->body.count - 1];
  const struct block *block = first->block;
  *region = region_of(scheduler, layout->ops, 0);
  const bool is_loop = is_whole_loop(&layout->body);
  region->is_hot = is_loop || block->frequency >= HOT_FREQUENCY;
  struct insn *previous = first->previous;
  if (!previous && block->predecessor_count == 1)
    previous = block->predecessors[0]->from->last;
  struct run context;
  run_up_to(scheduler, &context, is_loop ? NULL : previous);
  region->head_count = lay_out_run(scheduler, &context, layout->ops);
  region->body_count = lay_out_run(scheduler, &layout->body, layout->ops + region->head_count);
  if (is_loop)
    sched_make_loop(region);
  run_behind(scheduler, &context, block, last);
  region->tail_count =
      lay_out_run(scheduler, &context, layout->ops + region->head_count + region->body_count);
  for (unsigned i = 0, op = 0; i < layout->body.count; i++)
    for (unsigned left = timed_insn_of(scheduler, layout->body.insns[i])->op_count; left--;)
      layout->owners[op++] = (uint8_t)i;
  layout->survey = schedule_survey(region);
}

/* A restore that moves would take the end of a preserved register's use with it. */
static uint64_t usable_registers(const struct graph *graph, const struct run *run) {
  uint64_t usable = run->insns[0]->block->writable_registers;
  for (unsigned i = 0; i < run->count; i++) {
    if (run->insns[i]->traits & TRAIT_FRAME_RELATED)
      return 0;
    usable &= run->insns[i]->traits & TRAIT_FRAME_CODE ? graph->scratch_registers : UINT64_MAX;
  }
  return usable;
}

static uint64_t names_for(const struct graph *graph, reg_id reg, uint64_t usable) {
  if (!register_is_hard(reg) || !(usable & single_bit(reg)))
    return 0;
  const struct register_info *info = &graph->registers[reg];
  uint64_t names = info->kind == REGISTER_GENERAL ? usable & graph->base_registers : 0;
  for (uint64_t rest = info->kind == REGISTER_OTHER ? usable : 0; rest; rest &= rest - 1)
    if (graph->registers[trailing_zeros(rest)].allocation_class == info->allocation_class)
      names |= rest & -rest;
  return names & ~single_bit(reg);
}

static void describe_accesses(struct layout *layout, struct insn *insn, uint64_t usable) {
  const struct timed_insn *timed = timed_insn_of(layout->scheduler, insn);
  const bool keeps_names = insn->traits & TRAIT_FIXED_NAMES || insn->assembly->count != 1;
  for (struct sched_access *access = timed->accesses;
       access < timed->accesses + timed->access_count; access++) {
    access->is_dead =
        access->is_write && insn_writes(insn, access->reg) && !live_after(insn, access->reg);
    access->names =
        keeps_names ? 0 : names_for(layout->scheduler->editor->graph, access->reg, usable);
  }
}

/* The costly part, which most runs do not need. */
static void constrain(struct layout *layout, bool may_rename) {
  struct editor *editor = layout->scheduler->editor;
  const struct run *body = &layout->body;
  const uint64_t usable = may_rename ? usable_registers(layout->scheduler->editor->graph, body) : 0;
  struct sched_op *ops = layout->ops + layout->region.head_count;
  uint64_t after[SCHED_MAX_BODY];
  uint64_t ops_of[SCHED_MAX_BODY];
  find_orderings(editor, body, after);
  for (unsigned i = 0, op = 0; i < body->count; i++) {
    const unsigned count = timed_insn_of(layout->scheduler, body->insns[i])->op_count;
    describe_accesses(layout, body->insns[i], usable);
    ops_of[i] = low_mask(count) << op;
    ops[op].is_glued = i && stays_together(editor, body->insns[i - 1], body->insns[i]);
    for (uint64_t rest = after[i]; rest; rest &= rest - 1)
      ops[op].after |= ops_of[trailing_zeros(rest)];
    op += count;
  }
  layout->region.live_out = live_hard_registers_after(body->insns[body->count - 1]);
}

static bool commit_order(const struct layout *layout, const struct schedule *schedule) {
  struct editor *editor = layout->scheduler->editor;
  struct run renamed = layout->body;
  for (unsigned i = 0; i < schedule->renaming.count; i++) {
    const struct sched_rename *rename = &schedule->renaming.renames[i];
    for (uint64_t rest = rename->ops; rest; rest &= rest - 1) {
      struct insn **insn = &renamed.insns[layout->owners[trailing_zeros(rest)]];
      *insn = (*insn)->block ? insn_copy(editor->graph, *insn) : *insn;
      insn_rename(editor->graph, *insn, rename->from, rename->to, false);
      insn_rename(editor->graph, *insn, rename->from, rename->to, true);
    }
  }
  struct run wanted = {.count = 0};
  for (unsigned i = 0; i < layout->region.body_count; i++) {
    struct insn *insn = renamed.insns[layout->owners[schedule->order.ops[i]]];
    if (!wanted.count || wanted.insns[wanted.count - 1] != insn)
      wanted.insns[wanted.count++] = insn;
  }
  struct edit edit = edit_begin(editor->graph);
  edit.saved_cycles = schedule->before.cold - schedule->after.cold + schedule->before.warm -
                      schedule->after.warm +
                      STALL_CYCLES * MAX(schedule->before.stalls - schedule->after.stalls, 0);
  edit_reorder(&edit, layout->body.insns[0], wanted.insns, wanted.count);
  return editor_commit(editor, &edit,
                       schedule->renaming.count ? "schedule.rename" : "schedule.reorder");
}

/* False if a renaming was planned and could not be made. */
static bool reorder_run(struct layout *layout, bool may_rename) {
  const struct host *host = layout->scheduler->editor->host;
  constrain(layout, may_rename);
  struct schedule schedule;
  const bool is_better = schedule_region(&layout->region, &schedule);
  if (host->dump && (is_better || host->dumps_details)) {
    const struct insn *first = layout->body.insns[0];
    (void)fprintf(host->dump, "\nblock %u, from insn %u\n", first->block->index, first->id);
    timeline_print(host->dump, &layout->region, &schedule);
  }
  return !is_better || commit_order(layout, &schedule) || !schedule.renaming.count;
}

static bool has_one_order(const struct run *run) {
  for (unsigned i = 1; i < run->count; i++)
    if (!((run->insns[i - 1]->traits | run->insns[i]->traits) & TRAIT_BARRIER) &&
        !feeds(run->insns[i - 1], run->insns[i]))
      return false;
  return true;
}

/* Gives the insn behind the run. A new order may open further shortcuts, but is not sought twice.
 */
static struct insn *schedule_run(struct layout *layout, struct block *block,
                                 const struct insn *previous, bool is_ordered) {
  const struct editor *editor = layout->scheduler->editor;
  const bool dumps_details = editor->host->dumps_details;
  struct run *body = &layout->body;
  layout->trials = 0;
  /* An edit may take what led up to the run, or all of the run. */
  while (previous ? previous->block && previous->next : block->first != NULL) {
    run_from(layout->scheduler, body, previous ? previous->next : block->first, SCHED_MAX_BODY);
    struct insn *next = body->insns[body->count - 1]->next;
    const bool may_reorder = !is_ordered && (dumps_details || !has_one_order(body));
    if (!may_reorder && !may_shorten(layout->scheduler, body))
      return next;
    lay_out(layout);
    if (shorten_chain(layout))
      continue;
    const unsigned edits = editor->edit_count;
    if (may_reorder && (dumps_details || layout->survey.may_improve) && !reorder_run(layout, true))
      reorder_run(layout, false);
    if (editor->edit_count == edits)
      return next;
    is_ordered = true;
  }
  return NULL;
}

void schedule_block(struct scheduler *scheduler, struct block *block, bool keeps_order) {
  struct layout layout;
  layout.scheduler = scheduler;
  for (const struct insn *next = block->first; next;)
    next = schedule_run(&layout, block, next->previous, keeps_order);
}
