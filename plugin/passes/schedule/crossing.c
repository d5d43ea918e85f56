/* Scheduling across conditional jumps.
 *
 *   before:  bge L          after:  addi r7,r7,-1
 *            addi r7,r7,-1          cmpwi cr1,r7,0
 *            cmpwi r7,0             bge L
 *            beq L                  beq cr1,L
 *
 * An insn sinks when only one side of the jump needs it, so that it runs less often. One is hoisted
 * from a likely side when that side then ends sooner, and the block above has time to spare. */
#include "passes/schedule/scheduler.h"

#include "edit/motion.h"

/* How many insns may cross one edge each way. */
enum { MAX_CROSSINGS = 4 };
/* GCC's weaker guesses, which reach about 70%, are wrong too often to run an insn in vain for. */
static const double LEAST_LIKELIHOOD = 0.72;

/* The code on one side of the jump, and the fewest cycles that it can take. */
struct side {
  struct run run;
  int cycles;
};

static int least_cycles(struct scheduler *scheduler, const struct run *run, struct insn *in_front,
                        const struct insn *left_out, struct insn *behind) {
  struct run changed = {.count = 0};
  if (in_front)
    changed.insns[changed.count++] = in_front;
  for (unsigned i = 0; i < run->count; i++)
    if (run->insns[i] != left_out)
      changed.insns[changed.count++] = run->insns[i];
  if (behind)
    changed.insns[changed.count++] = behind;
  struct sched_op ops[SCHED_MAX_BODY];
  const struct sched_region region =
      region_of(scheduler, ops, lay_out_run(scheduler, &changed, ops));
  return schedule_floor(&region);
}

static void time_above(struct scheduler *scheduler, struct side *side,
                       const struct flow_edge *edge) {
  run_up_to(scheduler, &side->run, edge->from->last);
  side->cycles = least_cycles(scheduler, &side->run, NULL, NULL, NULL);
}

static void time_below(struct scheduler *scheduler, struct side *side,
                       const struct flow_edge *edge) {
  struct run *run = &side->run;
  struct run tail;
  run_from(scheduler, run, edge->to->first, SCHED_MAX_CONTEXT);
  run_behind(scheduler, &tail, edge->to, run->count ? run->insns[run->count - 1] : NULL);
  for (unsigned i = 0; i < tail.count; i++)
    run->insns[run->count++] = tail.insns[i];
  side->cycles = least_cycles(scheduler, run, NULL, NULL, NULL);
}

static double likelihood_of(const struct flow_edge *edge) {
  return edge->frequency / edge->from->frequency;
}

static bool is_free_to_go(struct editor *editor, struct insn *insn) {
  return select_assembly(&editor->selector, insn)->count &&
         !stays_together(editor, insn->previous, insn) && !stays_together(editor, insn, insn->next);
}

static bool sink_one(struct scheduler *scheduler, const struct flow_edge *edge) {
  struct editor *editor = scheduler->editor;
  struct side above = {.cycles = -1}, below = {.cycles = -1};
  for (struct insn *insn = edge->from->last->previous; insn && !(insn->traits & TRAIT_BARRIER);
       insn = insn->previous) {
    if (sinking_edge(editor, insn) != edge || !is_free_to_go(editor, insn))
      continue;
    if (above.cycles < 0) {
      time_above(scheduler, &above, edge);
      time_below(scheduler, &below, edge);
    }
    const double likelihood = likelihood_of(edge);
    const int loss = least_cycles(scheduler, &below.run, insn, NULL, NULL) - below.cycles;
    const int gain =
        loss ? above.cycles - least_cycles(scheduler, &above.run, NULL, insn, NULL) : 0;
    if (loss * likelihood > gain)
      continue;
    /* The other way is spared a slot in any case. */
    struct edit edit = edit_begin(editor->graph);
    edit.saved_cycles =
        gain - loss * likelihood + (1 - likelihood) / desc_cpu(editor->desc)->issue_width;
    edit_sink(&edit, insn, edge);
    if (editor_commit(editor, &edit, "schedule.sink"))
      return true;
  }
  return false;
}

static bool hoist_one(struct scheduler *scheduler, const struct flow_edge *edge) {
  struct editor *editor = scheduler->editor;
  struct side above = {.cycles = -1}, below = {.cycles = -1};
  for (struct insn *insn = edge->to->first; insn && !(insn->traits & TRAIT_BARRIER);
       insn = insn->next) {
    if (!can_speculate(editor, insn) || !is_free_to_go(editor, insn) || insn->assembly->count > 1)
      continue;
    if (below.cycles < 0)
      time_below(scheduler, &below, edge);
    const int gain = below.cycles - least_cycles(scheduler, &below.run, NULL, insn, NULL);
    if (gain > 0 && above.cycles < 0)
      time_above(scheduler, &above, edge);
    /* Timed behind the jump, since its result may yet need another register. */
    if (gain <= 0 || least_cycles(scheduler, &above.run, NULL, NULL, insn) != above.cycles)
      continue;
    struct edit edit = edit_begin(editor->graph);
    edit.saved_cycles = gain * likelihood_of(edge);
    edit_hoist(editor, &edit, insn);
    if (editor_commit(editor, &edit, "schedule.hoist"))
      return true;
  }
  return false;
}

void move_over_jumps(struct scheduler *scheduler, struct block *block, bool sinks) {
  for (unsigned s = 0; s < block->successor_count; s++) {
    const struct flow_edge *edge = block->successors[s];
    if (!can_be_crossed(edge) || (!sinks && likelihood_of(edge) < LEAST_LIKELIHOOD))
      continue;
    for (unsigned i = 0; i < MAX_CROSSINGS; i++)
      if (!(sinks ? sink_one : hoist_one)(scheduler, edge))
        break;
  }
}
