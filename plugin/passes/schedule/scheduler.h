/* The schedule pass: lays the graph's insns out as the ops that the search orders. */
#ifndef ISAOPT_PASSES_SCHEDULE_SCHEDULER_H
#define ISAOPT_PASSES_SCHEDULE_SCHEDULER_H

#include "edit/editor.h"
#include "passes/schedule/flow.h"
#include "passes/schedule/schedule.h"
#include "support/stack.h"

/* One op for each instruction of an insn, and at least one. */
struct timed_insn {
  struct sched_op *ops;
  struct sched_access *accesses; /* Those of all the ops. */
  unsigned op_count, access_count;
};

struct scheduler {
  struct editor *editor;
  STACK(struct timed_insn *) timed; /* By insn. */
  struct flow_kinds kinds;
};

/* Insns that run one after another. */
struct run {
  struct insn *insns[SCHED_MAX_BODY];
  unsigned count;
};

/* A run and the code around it. */
struct layout {
  struct scheduler *scheduler;
  struct run body;
  struct sched_region region;
  struct sched_op ops[SCHED_MAX_OPS];
  uint8_t owners[SCHED_MAX_BODY]; /* For each op of the body, its insn. */
  struct sched_survey survey;
  unsigned trials; /* Of shortcuts, so far. */
};

/* ops.c */
struct sched_region region_of(struct scheduler *scheduler, const struct sched_op *ops,
                              unsigned count);
/* Whether the second reads a result of the first. */
bool feeds(const struct insn *first, const struct insn *second);
const struct timed_insn *timed_insn_of(struct scheduler *scheduler, struct insn *insn);
/* Puts the run's ops in `ops`, and gives how many they are. */
unsigned lay_out_run(struct scheduler *scheduler, const struct run *run, struct sched_op *ops);
/* For each insn, those of the run that it must follow for reasons other than registers. */
void find_orderings(struct editor *editor, const struct run *run, uint64_t *after);
/* Whether the CPU fuses the two, when the second comes next. */
bool stays_together(struct editor *editor, struct insn *first, struct insn *second);

/* From `first` to behind a call or a jump, or to at most `limit` ops. */
void run_from(struct scheduler *scheduler, struct run *run, struct insn *first, unsigned limit);
/* The insns that end with `last`, back to a call. */
void run_up_to(struct scheduler *scheduler, struct run *run, struct insn *last);
/* Whether the run is all of a block that jumps to itself. */
bool is_whole_loop(const struct run *run);
/* What follows `last`, or else the block's start, with no branch between. */
void run_behind(struct scheduler *scheduler, struct run *run, const struct block *block,
                const struct insn *last);

void sink_out_of(struct scheduler *scheduler, const struct block *block);
void hoist_out_of(struct scheduler *scheduler, struct block *block);
/* Whether shorten_chain could find anything; and whether it has made an edit. */
bool may_shorten(struct scheduler *scheduler, const struct run *run);
bool shorten_chain(struct layout *layout);
void schedule_block(struct scheduler *scheduler, struct block *block, bool keeps_order);

#endif
