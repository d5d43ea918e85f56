/* Finds the runs of insns in which more integers are alive than there are general registers, and
 * has the search relieve them. */
#include "passes/schedule/scheduler.h"

#include "support/bits.h"

enum { REGISTERS_PER_INSN = 6, ACCESSES_PER_INSN = 16 };

/* Walks a block backwards, and gathers a run from its end. */
struct walk {
  struct editor *editor;
  const struct block **live_in_walk_of; /* By register: the block, while it is alive there. */
  const struct block *block;
  int pressure, peak, pressure_at_end;
  struct insn *last;
  unsigned length;
  reg_id counted[SCHED_RENAMABLE_REGISTERS]; /* The run's general registers, as the search numbers
                                                them. */
  unsigned counted_count;
};

static bool is_general(const struct walk *walk, reg_id reg) {
  return walk->editor->graph->registers[reg].kind == REGISTER_GENERAL;
}

static void set_live(struct walk *walk, reg_id reg, bool is_live) {
  const bool was_live = walk->live_in_walk_of[reg] == walk->block;
  walk->live_in_walk_of[reg] = is_live ? walk->block : NULL;
  walk->pressure += is_general(walk, reg) ? is_live - was_live : 0;
}

static void step_back(struct walk *walk, const struct insn *insn) {
  for (unsigned i = 0; i < insn->write_count; i++)
    set_live(walk, insn->writes[i], false);
  for (unsigned i = 0; i < insn->read_count; i++)
    set_live(walk, insn->reads[i], true);
}

/* A hard register that lived longer could leave the allocator without one that it must have. */
static bool stays_put(const struct graph *graph, const struct insn *insn) {
  const unsigned count = insn->read_count + insn->write_count;
  for (unsigned i = 0; i < count; i++) {
    const struct register_info *info = &graph->registers[insn_register(insn, i)];
    if (info->number >= 0 && (info->kind == REGISTER_GENERAL || info->kind == REGISTER_OTHER))
      return true;
  }
  return insn->traits & TRAIT_BARRIER || !insn->origin || count > REGISTERS_PER_INSN ||
         count + population(insn->call_clobbers) > ACCESSES_PER_INSN;
}

static bool has_live_flags(const struct graph *graph, const struct insn *insn) {
  for (unsigned i = 0; i < insn->read_count + insn->write_count; i++) {
    const reg_id reg = insn_register(insn, i);
    if ((graph->registers[reg].kind == REGISTER_FLAGS ||
         graph->registers[reg].kind == REGISTER_SPECIAL) &&
        (i < insn->read_count || live_after(insn, reg)))
      return true;
  }
  return false;
}

struct numbering {
  reg_id others[SCHED_MAX_REGISTERS - SCHED_RENAMABLE_REGISTERS];
  unsigned count;
};

static struct sched_access access_to(const struct walk *walk, struct numbering *numbering,
                                     const struct insn *insn, reg_id reg, bool is_write) {
  unsigned number = register_index(walk->counted, walk->counted_count, reg);
  if (!is_general(walk, reg)) {
    number = register_index(numbering->others, numbering->count, reg);
    if (number == numbering->count)
      numbering->others[numbering->count++] = reg;
    number += SCHED_RENAMABLE_REGISTERS;
  }
  const bool is_dead = is_write && !is_general(walk, reg) && !live_after(insn, reg);
  return (struct sched_access){(uint16_t)number, -1, is_write, is_dead, 0};
}

static struct sched_op op_of(const struct walk *walk, struct numbering *numbering,
                             struct insn *insn, struct sched_access *accesses) {
  const struct assembly *assembly = select_assembly(&walk->editor->selector, insn);
  struct sched_op op = {.timing =
                            assembly->count ? assembly->records[0]->timing : plain_timing(true),
                        .accesses = accesses,
                        .loads = (insn->traits & (TRAIT_LOADS | TRAIT_STORES)) == TRAIT_LOADS,
                        .stores = insn->traits & TRAIT_STORES};
  for (unsigned i = 0; i < insn->read_count + insn->write_count; i++)
    accesses[op.access_count++] =
        access_to(walk, numbering, insn, insn_register(insn, i), i >= insn->read_count);
  for (uint64_t rest = insn->call_clobbers; rest; rest &= rest - 1)
    accesses[op.access_count++] = access_to(walk, numbering, insn, trailing_zeros(rest), true);
  return op;
}

static void relieve_run(const struct walk *walk) {
  struct editor *editor = walk->editor;
  struct run run;
  run_ending(&run, walk->last, walk->length);
  uint64_t after[SCHED_MAX_BODY];
  find_orderings(editor, &run, after);
  struct numbering numbering = {.count = 0};
  struct sched_access accesses[SCHED_MAX_BODY][ACCESSES_PER_INSN];
  struct sched_op ops[SCHED_MAX_BODY];
  uint64_t fences = 0, flag_users = 0; /* The laws of edits keep these in order. */
  for (unsigned i = 0; i < run.count; i++) {
    const bool is_fence = insn_may_write_memory(run.insns[i]);
    const bool uses_flags = has_live_flags(editor->graph, run.insns[i]);
    ops[i] = op_of(walk, &numbering, run.insns[i], accesses[i]);
    ops[i].after = after[i] | (is_fence ? flag_users : 0) | (uses_flags ? fences : 0);
    fences |= is_fence ? single_bit(i) : 0;
    flag_users |= uses_flags ? single_bit(i) : 0;
  }
  struct sched_region region = {.cpu = desc_cpu(editor->desc), .ops = ops, .body_count = run.count};
  for (unsigned i = 0; i < walk->counted_count; i++)
    region.live_out |= live_after(walk->last, walk->counted[i]) ? single_bit(i) : 0;
  const int passing_through = walk->pressure_at_end - (int)population(region.live_out);
  struct schedule schedule;
  if (!schedule_for_pressure(&region, (int)editor->graph->allocatable_count - passing_through,
                             &schedule))
    return;
  struct run wanted = run;
  for (unsigned i = 0; i < run.count; i++)
    wanted.insns[i] = run.insns[schedule.order.ops[i]];
  struct edit edit = edit_begin(editor->graph);
  edit.saved_cycles = 1; /* That of a spill, at the least. */
  edit_reorder(&edit, run.insns[0], wanted.insns, wanted.count);
  editor_commit(editor, &edit, "schedule.pressure");
}

static void close_run(struct walk *walk) {
  if (walk->length > 1 && walk->peak > (int)walk->editor->graph->allocatable_count)
    relieve_run(walk);
  walk->length = walk->counted_count = 0;
}

static void prepend(struct walk *walk, struct insn *insn) {
  const unsigned count = insn->read_count + insn->write_count;
  if (walk->length == SCHED_MAX_BODY || walk->counted_count + count > SCHED_RENAMABLE_REGISTERS)
    close_run(walk);
  if (!walk->length++) {
    walk->last = insn;
    walk->peak = walk->pressure_at_end = walk->pressure;
  }
  for (unsigned i = 0; i < count; i++) {
    const reg_id reg = insn_register(insn, i);
    if (is_general(walk, reg) &&
        register_index(walk->counted, walk->counted_count, reg) == walk->counted_count)
      walk->counted[walk->counted_count++] = reg;
  }
}

static void relieve_block(struct walk *walk, const struct block *block) {
  walk->block = block;
  walk->pressure = 0;
  for (unsigned s = 0; s < block->successor_count; s++)
    for (unsigned i = 0; i < live_count_at_entry(block->successors[s]->to); i++)
      set_live(walk, live_register_at_entry(block->successors[s]->to, i), true);
  for (struct insn *insn = block->last; insn; insn = insn->previous) {
    if (stays_put(walk->editor->graph, insn))
      close_run(walk);
    else
      prepend(walk, insn);
    step_back(walk, insn);
    walk->peak = walk->pressure > walk->peak ? walk->pressure : walk->peak;
  }
  close_run(walk);
}

void relieve_pressure(struct editor *editor) {
  const struct graph *graph = editor->graph;
  struct walk walk = {editor, ARENA_NEW(graph->arena, const struct block *, graph->register_count),
                      .block = NULL};
  for (unsigned b = 0; b < graph->block_count; b++)
    if (is_worth_scheduling(graph->blocks[b]) && graph->blocks[b]->last->position > 1)
      relieve_block(&walk, graph->blocks[b]);
}
