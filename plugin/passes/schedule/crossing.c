/* Scheduling across jumps.
 *
 *   before:  bge L          after:  addi r7,r7,-1
 *            addi r7,r7,-1          cmpwi cr1,r7,0
 *            cmpwi r7,0             bge L
 *            beq L                  beq cr1,L
 *
 * An insn sinks when only one side of the jump needs it, so that it runs less often. One is hoisted
 * when its block then ends sooner, and the blocks above have time to spare and mostly lead to it.
 * Out of a loop's header, that rotates the loop: each trip begins the work of the next. */
#include "passes/schedule/scheduler.h"

#include "edit/motion.h"
#include "support/bits.h"

/* How many insns may cross one edge each way. */
enum { MAX_CROSSINGS = 4 };
/* GCC's weaker guesses, which reach nearly 80% together, are wrong too often to run an insn in vain
 * for. This admits its guess that a loop goes on. */
static const double LEAST_LIKELIHOOD = 0.88;
/* In cycles: what it costs to run an insn in vain, and what a further copy of one must save in each
 * call of the function. */
static const double WASTE_CYCLES = 2.5, COPY_CYCLES = 4;

/* The code on one side of the jump, and the fewest cycles that it can take. */
struct side {
  struct run run;
  int cycles;
};

static int least_cycles(struct scheduler *scheduler, const struct run *run, struct insn *in_front,
                        uint64_t left_out, struct insn *behind) {
  struct run changed = {.count = 0};
  if (in_front)
    changed.insns[changed.count++] = in_front;
  for (unsigned i = 0; i < run->count; i++)
    if (!(left_out & single_bit(i)))
      changed.insns[changed.count++] = run->insns[i];
  if (behind)
    changed.insns[changed.count++] = behind;
  struct sched_op ops[SCHED_MAX_BODY];
  const struct sched_region region =
      region_of(scheduler, ops, lay_out_run(scheduler, &changed, ops));
  return schedule_floor(&region);
}

static uint64_t bit_of(const struct run *run, const struct insn *insn) {
  for (unsigned i = 0; i < run->count; i++)
    if (run->insns[i] == insn)
      return single_bit(i);
  return 0;
}

static void time_above(struct scheduler *scheduler, struct side *side,
                       const struct flow_edge *edge) {
  run_up_to(scheduler, &side->run, edge->from->last);
  side->cycles = least_cycles(scheduler, &side->run, NULL, 0, NULL);
}

static void time_below(struct scheduler *scheduler, struct side *side, const struct block *block) {
  struct run *run = &side->run;
  struct run tail;
  run_from(scheduler, run, block->first, SCHED_MAX_CONTEXT);
  run_behind(scheduler, &tail, block, run->count ? run->insns[run->count - 1] : NULL);
  for (unsigned i = 0; i < tail.count; i++)
    run->insns[run->count++] = tail.insns[i];
  side->cycles = least_cycles(scheduler, run, NULL, 0, NULL);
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
      time_below(scheduler, &below, edge->to);
    }
    const double likelihood = likelihood_of(edge);
    const int loss = least_cycles(scheduler, &below.run, insn, 0, NULL) - below.cycles;
    const int gain = loss ? above.cycles - least_cycles(scheduler, &above.run, NULL,
                                                        bit_of(&above.run, insn), NULL)
                          : 0;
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

void sink_out_of(struct scheduler *scheduler, const struct block *block) {
  for (unsigned s = 0; s < block->successor_count; s++)
    for (unsigned i = 0; i < MAX_CROSSINGS && can_be_crossed(block->successors[s]); i++)
      if (!sink_one(scheduler, block->successors[s]))
        break;
}

/* Executions for each call of the function. */
struct traffic {
  double
      jumping; /* Of the block, behind a jump. Code that falls into it overlaps with it anyway. */
  double passing; /* Of the blocks above, that go another way. */
};

static struct traffic traffic_into(const struct block *block) {
  struct traffic traffic = {0, 0};
  for (unsigned p = 0; p < block->predecessor_count; p++) {
    const struct flow_edge *edge = block->predecessors[p];
    traffic.jumping += edge->from->last->ends_block ? edge->frequency : 0;
    traffic.passing += edge->from->frequency - edge->frequency;
  }
  return traffic;
}

/* GCC shares the odds of `a || b` out between the two tests without knowing either. So a comparison
 * rises only out of a loop's first block, or out of one that leads back to that. */
static bool is_guessed_test(const struct graph *graph, const struct insn *insn) {
  const struct block *block = insn->block;
  const struct effect *set = insn_single_set(insn);
  if (!set || graph->registers[set->target->reg].kind != REGISTER_FLAGS || block_heads_loop(block))
    return false;
  for (unsigned s = 0; s < block->successor_count; s++)
    if (block->successors[s]->to->index <= block->index)
      return false;
  return true;
}

static bool can_rise(struct editor *editor, struct insn *insn) {
  if (!can_speculate(editor, insn) || is_guessed_test(editor->graph, insn) ||
      !is_free_to_go(editor, insn) || insn->assembly->count > 1)
    return false;
  struct edit edit = edit_begin(editor->graph);
  edit_hoist(editor, &edit, insn);
  return !edit.failed;
}

/* The cycles that the blocks above lose. It is timed behind their jumps, since its result may yet
 * need another register. */
static double loss_above(struct scheduler *scheduler, struct insn *insn) {
  double loss = 0;
  for (unsigned p = 0; p < insn->block->predecessor_count; p++) {
    const struct flow_edge *edge = insn->block->predecessors[p];
    if (!edge->from->last->ends_block)
      continue;
    struct side above;
    time_above(scheduler, &above, edge);
    const uint64_t itself = bit_of(&above.run, insn);
    const int without =
        itself ? least_cycles(scheduler, &above.run, NULL, itself, NULL) : above.cycles;
    loss +=
        edge->from->frequency * (least_cycles(scheduler, &above.run, NULL, itself, insn) - without);
  }
  return loss;
}

/* Several chains may be the longest, so it takes the fewest insns that shorten them all. */
static unsigned hoist_some(struct scheduler *scheduler, const struct block *block,
                           struct traffic traffic) {
  struct editor *editor = scheduler->editor;
  uint64_t rising = 0;
  for (struct insn *insn = block->first;
       insn && !(insn->traits & TRAIT_BARRIER) && insn->position < SCHED_MAX_CONTEXT;
       insn = insn->next)
    rising |= can_rise(editor, insn) ? single_bit(insn->position) : 0;
  if (!rising)
    return 0;
  struct side below;
  time_below(scheduler, &below, block);
  rising &= low_mask(below.run.count);
  const int cycles = least_cycles(scheduler, &below.run, NULL, rising, NULL);
  if (cycles >= below.cycles)
    return 0;
  for (uint64_t rest = rising; rest && rising & (rising - 1); rest &= rest - 1)
    if (least_cycles(scheduler, &below.run, NULL, rising & ~(rest & -rest), NULL) == cycles)
      rising &= ~(rest & -rest);
  const unsigned count = population(rising);
  double gain =
      (below.cycles - cycles) * traffic.jumping -
      count * (WASTE_CYCLES * traffic.passing + COPY_CYCLES * (block->predecessor_count - 1));
  for (uint64_t rest = rising; rest && gain > 0; rest &= rest - 1)
    gain -= loss_above(scheduler, below.run.insns[trailing_zeros(rest)]);
  if (gain <= 0)
    return 0;
  for (uint64_t rest = rising; rest; rest &= rest - 1) {
    struct insn *insn = below.run.insns[trailing_zeros(rest)];
    if (!insn->block || !can_speculate(editor, insn))
      return 0;
    struct edit edit = edit_begin(editor->graph);
    edit.saved_cycles = gain / count / block->frequency;
    edit_hoist(editor, &edit, insn);
    if (!editor_commit(editor, &edit,
                       block->predecessor_count > 1 ? "schedule.rotate" : "schedule.hoist"))
      return 0;
  }
  return count;
}

/* Its trips overlap already, as far as they can. */
static bool is_loop_at_full_speed(struct scheduler *scheduler, const struct block *block) {
  struct run run;
  run_from(scheduler, &run, block->first, SCHED_MAX_BODY);
  if (!is_whole_loop(&run))
    return false;
  struct sched_op ops[SCHED_MAX_BODY];
  struct sched_region region = region_of(scheduler, ops, lay_out_run(scheduler, &run, ops));
  sched_make_loop(&region);
  return !schedule_survey(&region).has_slack;
}

void hoist_out_of(struct scheduler *scheduler, struct block *block) {
  if (!can_be_left_upwards(block))
    return;
  const struct traffic traffic = traffic_into(block);
  if (traffic.jumping <= LEAST_LIKELIHOOD * (traffic.jumping + traffic.passing))
    return;
  if (block->predecessor_count > 1) {
    if (!block->loop || traffic.jumping < 1)
      return;
    /* A shortcut needs no copy, and so has the first turn. */
    schedule_block(scheduler, block, true);
    if (is_loop_at_full_speed(scheduler, block))
      return;
  }
  for (unsigned moved = 0, count = 1; count && moved < MAX_CROSSINGS; moved += count)
    count = hoist_some(scheduler, block, traffic);
}
