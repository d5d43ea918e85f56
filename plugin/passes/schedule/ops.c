/* Insns as ops, and runs of them. */
#include "passes/schedule/scheduler.h"

#include "analysis/dependences.h"
#include "support/bits.h"

#include <string.h>

/* Stands for whatever one instruction of an insn hands to the next. */
enum { HANDOVER = SCHED_MAX_REGISTERS - 1 };

/* For what has no record: it takes one slot and one cycle, or nothing. */
static const struct desc_timing *plain_timing(bool prints_something) {
  static const struct desc_timing timings[] = {
      {0}, {.latency = 1, .micro_ops = 1, .result_latency = {1, 1, 1, 1}}};
  return &timings[prints_something];
}

static void add_access(struct timed_insn *timed, unsigned op, reg_id reg, int operand,
                       bool is_write) {
  if (!timed->ops[op].access_count++)
    timed->ops[op].accesses = &timed->accesses[timed->access_count];
  timed->accesses[timed->access_count++] =
      (struct sched_access){(uint16_t)reg, (int8_t)operand, .is_write = is_write};
}

/* Of several instructions, the first is taken to read everything, and the last to write it. Nothing
 * crosses a call, so what that clobbers is left out. */
static void add_accesses(struct arena *arena, struct timed_insn *timed, const struct insn *insn) {
  const unsigned last = timed->op_count - 1;
  const uint64_t clobbers = insn->is_call ? 0 : insn->call_clobbers;
  timed->accesses =
      ARENA_NEW(arena, struct sched_access,
                insn->read_count + insn->write_count + population(clobbers) + 2 * last);
  for (unsigned i = 0; i < insn->read_count; i++)
    add_access(timed, 0, insn->reads[i],
               i < PRINTED_REGISTERS ? insn->assembly->read_operands[i] : -1, false);
  for (unsigned op = 0; op < last; op++) {
    add_access(timed, op, HANDOVER, -1, true);
    add_access(timed, op + 1, HANDOVER, -1, false);
  }
  for (unsigned i = 0; i < insn->write_count; i++)
    add_access(timed, last, insn->writes[i],
               i < PRINTED_REGISTERS ? insn->assembly->write_operands[i] : -1, true);
  for (uint64_t rest = clobbers; rest; rest &= rest - 1)
    add_access(timed, last, trailing_zeros(rest), -1, true);
}

/* A class of registers is named after their width. */
static void find_halves(const struct graph *graph, struct timed_insn *timed,
                        const struct insn *insn) {
  const struct desc_insn *record = sole_record(insn->assembly);
  for (struct sched_access *access = timed->accesses;
       record && access < timed->accesses + timed->access_count; access++) {
    if (access->operand < 0 || graph->registers[access->reg].kind != REGISTER_GENERAL)
      continue;
    for (const struct desc_operand *operand = record->operands;
         operand < record->operands + record->operand_count; operand++) {
      if ((access->is_write ? operand->result : operand->read) != access->operand ||
          operand->type->kind != DESC_REGISTER)
        continue;
      access->is_whole = !strstr(operand->type->name, "32");
      access->merges = access->is_write && operand->read >= 0 && !insn_reads(insn, access->reg);
    }
  }
}

static void add_texts(const struct editor *editor, struct timed_insn *timed,
                      const struct insn *insn) {
  struct identity found;
  identify(&found, editor->desc, editor->graph, editor->host, insn);
  for (unsigned i = 0; i < timed->op_count; i++) {
    const char *line = i < found.assembly.count ? found.lines[i] : found.text ? found.text : "";
    line += strspn(line, "\t");
    char *text = arena_string(editor->graph->arena, line, strcspn(line, "\n;"));
    for (char *tab = strchr(text, '\t'); tab; tab = strchr(tab, '\t'))
      *tab = ' ';
    timed->ops[i].text = text;
    if (!found.assembly.is_known)
      (void)fprintf(editor->host->dump, "insn %u is not identified: %s\n", insn->id, text);
  }
}

static struct timed_insn *time_insn(struct editor *editor, struct insn *insn) {
  struct arena *arena = editor->graph->arena;
  struct timed_insn *timed = ARENA_NEW(arena, struct timed_insn, 1);
  const struct assembly *assembly = select_assembly(&editor->selector, insn);
  timed->op_count = assembly->count ? assembly->count : 1;
  timed->ops = ARENA_NEW(arena, struct sched_op, timed->op_count);
  timed->ops->timing = plain_timing(!assembly->is_known);
  for (unsigned i = 0; i < assembly->count; i++)
    timed->ops[i] = (struct sched_op){.timing = assembly->records[i]->timing,
                                      .branches = assembly->records[i]->properties &
                                                  (DESC_BRANCHES | DESC_CALLS),
                                      .is_glued = i > 0};
  struct sched_op *last = &timed->ops[timed->op_count - 1];
  last->stores = insn->traits & TRAIT_STORES;
  last->loads = !last->stores && !insn->is_call && insn->traits & (TRAIT_LOADS | TRAIT_READS_POOL);
  add_accesses(arena, timed, insn);
  if (editor->graph->keeps_upper_bits)
    find_halves(editor->graph, timed, insn);
  if (editor->host->dump && insn->block)
    add_texts(editor, timed, insn);
  return timed;
}

const struct timed_insn *timed_insn_of(struct scheduler *scheduler, struct insn *insn) {
  if (!insn->block)
    return time_insn(scheduler->editor, insn);
  while (scheduler->timed.count <= insn->id)
    STACK_PUSH(scheduler->editor->graph->arena, scheduler->timed) = NULL;
  struct timed_insn **timed = &scheduler->timed.items[insn->id];
  return *timed ? *timed : (*timed = time_insn(scheduler->editor, insn));
}

struct sched_region region_of(struct scheduler *scheduler, const struct sched_op *ops,
                              unsigned count) {
  scheduler->kinds.arena = scheduler->editor->graph->arena;
  return (struct sched_region){desc_cpu(scheduler->editor->desc), &scheduler->kinds, ops,
                               .body_count = count};
}

unsigned lay_out_run(struct scheduler *scheduler, const struct run *run, struct sched_op *ops) {
  unsigned count = 0;
  for (unsigned i = 0; i < run->count; i++) {
    const struct timed_insn *timed = timed_insn_of(scheduler, run->insns[i]);
    for (unsigned op = 0; op < timed->op_count; op++)
      ops[count++] = timed->ops[op];
  }
  return count;
}

void find_orderings(struct editor *editor, const struct run *run, uint64_t *after) {
  for (unsigned second = 0; second < run->count; second++) {
    after[second] = 0;
    for (unsigned first = second; first--;)
      if (!(after[second] & single_bit(first)) &&
          run->insns[first]->traits | run->insns[second]->traits &&
          must_precede(editor->graph, editor->host, run->insns[first], run->insns[second]))
        after[second] |= single_bit(first) | after[first];
  }
}

bool feeds(const struct insn *first, const struct insn *second) {
  for (unsigned i = 0; i < second->read_count; i++)
    if (second->sources[i] == first)
      return true;
  return false;
}

bool stays_together(struct editor *editor, struct insn *first, struct insn *second) {
  if (!first || !second || !feeds(first, second) || !first->origin)
    return false;
  const struct assembly *a = select_assembly(&editor->selector, first);
  const struct assembly *b = select_assembly(&editor->selector, second);
  return a->count && b->count && desc_fuses(editor->desc, a->records[a->count - 1], b->records[0]);
}

static bool leaves_block(const struct insn *insn) { return insn->is_call || insn->ends_block; }

void run_from(struct scheduler *scheduler, struct run *run, struct insn *first, unsigned limit) {
  run->count = 0;
  unsigned ops = 0;
  for (struct insn *insn = first && !first->origin ? first->next : first; insn; insn = insn->next) {
    ops += timed_insn_of(scheduler, insn)->op_count;
    if (ops > limit)
      return;
    run->insns[run->count++] = insn;
    if (leaves_block(insn))
      return;
  }
}

void run_up_to(struct scheduler *scheduler, struct run *run, struct insn *last) {
  unsigned count = 0, ops = 0;
  for (struct insn *insn = last; insn && insn->origin && !insn->is_call; insn = insn->previous) {
    ops += timed_insn_of(scheduler, insn)->op_count;
    if (ops > SCHED_MAX_CONTEXT)
      break;
    count++;
  }
  for (run->count = count; count--; last = last->previous)
    run->insns[count] = last;
}

static bool jumps_to_itself(const struct block *block) {
  for (unsigned i = 0; i < block->successor_count; i++)
    if (block->successors[i]->to == block)
      return block->last->ends_block;
  return false;
}

bool is_whole_loop(const struct run *run) {
  const struct block *block = run->count ? run->insns[0]->block : NULL;
  return block && run->insns[0] == block->first && run->insns[run->count - 1] == block->last &&
         jumps_to_itself(block);
}

void run_behind(struct scheduler *scheduler, struct run *run, const struct block *block,
                const struct insn *last) {
  struct insn *next = last ? last->next : block->first;
  if (!next && block->successor_count == 1)
    next = block->successors[0]->to->first;
  run_from(scheduler, run, last && leaves_block(last) ? NULL : next, SCHED_MAX_CONTEXT);
}
