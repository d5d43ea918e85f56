#include "passes/schedule/shorten.h"

#include "support/bits.h"

static const struct shortcut *const shortcuts[] = {&shortcut_bypass, &shortcut_reassociate,
                                                   &shortcut_whole_write};

/* The budget, for each insn of a run. */
enum { TRIALS = 2 };

/* What an issue slot is worth in a run that takes as long without it. */
static const double SLOT_CYCLES = 0.25;

struct insn *first_reader(const struct insn *insn, reg_id reg) {
  for (struct insn *later = insn->next; later && !later->is_call; later = later->next) {
    if (insn_reads(later, reg))
      return later;
    if (insn_writes(later, reg))
      break;
  }
  return NULL;
}

bool inputs_change(const struct insn *insn, const struct insn *later) {
  for (unsigned i = 0; i < insn->read_count; i++)
    if (written_between(insn, later, insn->reads[i]))
      return true;
  return false;
}

static const struct effect *integer_set(const struct graph *graph, const struct insn *insn) {
  const struct effect *set = is_rewritable(insn) ? insn_single_set(insn) : NULL;
  return set && graph->registers[set->target->reg].kind == REGISTER_GENERAL ? set : NULL;
}

bool may_shorten(struct scheduler *scheduler, const struct run *run) {
  for (unsigned i = 0; i < run->count; i++) {
    const struct effect *set = integer_set(scheduler->editor->graph, run->insns[i]);
    for (size_t s = 0; set && s < COUNT_OF(shortcuts); s++)
      if (shortcuts[s]->suits(scheduler, run->insns[i], set))
        return true;
  }
  return false;
}

/* The cycles saved by an edit of the run, or 0 if it loses in any way. */
static double saving(const struct layout *layout, const struct edit *edit) {
  const struct revision *revision = edit->revisions;
  const struct sched_region *old = &layout->region;
  if (edit->revision_count > 1)
    return 0;
  struct run run = {.count = layout->body.count + revision->count -
                             (revision->block->last->position + 1)};
  for (unsigned i = 0; i < run.count; i++) {
    run.insns[i] = revision->insns[layout->body.insns[0]->position + i];
    if (!run.insns[i]->block && !sole_record(run.insns[i]->assembly))
      return 0;
  }
  struct sched_op ops[SCHED_MAX_OPS];
  struct sched_region region = *old;
  region.ops = ops;
  region.head_count = 0;
  region.body_count = lay_out_run(layout->scheduler, &run, ops);
  memcpy(ops + region.body_count, sched_body(old) + old->body_count, old->tail_count * sizeof *ops);
  int slots = 0;
  for (unsigned op = 0; op < old->body_count; op++)
    slots += (int)sched_body(old)[op].timing->micro_ops;
  for (unsigned op = 0; op < region.body_count; op++)
    slots -= (int)ops[op].timing->micro_ops;
  if (slots < 0 || !region.body_count)
    return 0;
  const struct sched_cost before = layout->survey.cost, after = schedule_survey(&region).cost;
  if (after.cold > before.cold || after.warm > before.warm)
    return 0;
  return before.cold - after.cold + before.warm - after.warm + slots * SLOT_CYCLES;
}

static bool try_shortcut(const struct layout *layout, const struct shortcut *shortcut,
                         struct insn *insn) {
  struct editor *editor = layout->scheduler->editor;
  struct edit edit = edit_begin(editor->graph);
  shortcut->propose(editor, &edit, insn, layout->body.insns[layout->body.count - 1]);
  if (edit.failed || !edit.revision_count)
    return false;
  edit.saved_cycles = saving(layout, &edit);
  return edit.saved_cycles > 0 && editor_commit(editor, &edit, shortcut->rewrite);
}

/* A narrow write is no part of the path that it leaves open. */
static bool is_critical(const struct layout *layout, uint64_t critical, const struct insn *insn,
                        reg_id reg) {
  const unsigned first = layout->body.insns[0]->position;
  if (critical & single_bit(insn->position - first))
    return true;
  const struct insn *reader = first_reader(insn, reg);
  return reader && reader->position - first < layout->body.count &&
         critical & single_bit(reader->position - first);
}

bool shorten_chain(struct layout *layout) {
  uint64_t critical = 0;
  for (uint64_t ops = layout->survey.critical; ops; ops &= ops - 1)
    critical |= single_bit(layout->owners[trailing_zeros(ops)]);
  for (unsigned i = 0; i < layout->body.count; i++) {
    struct insn *insn = layout->body.insns[i];
    const struct effect *set = integer_set(layout->scheduler->editor->graph, insn);
    if (!set || !is_critical(layout, critical, insn, set->target->reg))
      continue;
    for (size_t s = 0; s < COUNT_OF(shortcuts); s++)
      if (shortcuts[s]->suits(layout->scheduler, insn, set) &&
          layout->trials++ < TRIALS * layout->body.count &&
          try_shortcut(layout, shortcuts[s], insn))
        return true;
  }
  return false;
}
