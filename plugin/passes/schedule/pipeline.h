/* Times a sequence of ops on a described CPU.
 *
 * Ops are dispatched in order, as the width, the groups and the window allow. Each then issues in
 * the first cycle in which its operands are ready and older ops have left its units free; on an
 * in-order CPU, everything behind it waits too. An op never delays an older one, so a sequence can
 * be grown and cut back one op at a time. */
#ifndef ISAOPT_PASSES_SCHEDULE_PIPELINE_H
#define ISAOPT_PASSES_SCHEDULE_PIPELINE_H

#include "passes/schedule/flow.h"

/* The state once an op has been added. Cycles count from 0. */
struct pipeline_step {
  unsigned op;                      /* Its index in the region. */
  int dispatch, ready, issue, done; /* It is ready when its operands are. */
  int finish;                       /* When it and every older op are done. */
  int reach; /* When they, and what waits for their results, can at best be done. */

  int cycle; /* Where dispatch stands. */
  unsigned slots, group_slots, branch_slots;
  unsigned micro_ops, retired; /* Dispatched so far; and the steps that have left the window. */
  int last_memory_issue;
  int earlier_issue; /* Of the same op, to restore. */
  uint64_t taken;    /* The units that it holds for just the cycle of its issue, as most are. */
  unsigned reservation_count; /* Of other holds, so far. */
};

struct pipeline {
  const struct sched_region *region;
  const struct flow_kinds *kinds;
  const struct flow_op *ops;
  uint8_t tallest_first[SCHED_MAX_BODY]; /* The body's ops. */
  int *issues;
  struct pipeline_step *steps; /* Step N is the state after N ops. */
  unsigned length;
  unsigned work; /* How many ops were ever pushed: the measure of the search's work. */
  struct reservation *reservations;
  uint64_t *busy; /* By cycle. */
  int horizon;
};

struct pipeline *pipeline_create(struct arena *arena, const struct sched_region *region);
/* One that has no room for steps, and serves only for pipeline_floor and pipeline_another. */
struct pipeline pipeline_outline(struct arena *arena, const struct sched_region *region);
/* An empty one for the same region. */
struct pipeline *pipeline_another(struct arena *arena, const struct pipeline *model);

const struct pipeline_step *pipeline_push(struct pipeline *pipeline, unsigned index);
void pipeline_cut(struct pipeline *pipeline, unsigned length);
/* Cuts it to what it shares with the start of `order`, and gives that length. */
unsigned pipeline_rewind(struct pipeline *pipeline, const struct sched_order *order);
/* The op, if pushed now, issues no sooner. */
int pipeline_ready(const struct pipeline *pipeline, unsigned op);

/* No order of the body's `remaining` ops, pushed after `now` with the tail, finishes sooner. */
int pipeline_bound(const struct pipeline *pipeline, const struct pipeline_step *now,
                   uint64_t remaining);
/* Likewise for the whole body in an empty pipeline, with the units counted too. */
int pipeline_floor(const struct pipeline *pipeline);

/* A bit for each position whose op waits, as long as for a load, for the op in front of it. The
 * position behind the body is left out. */
uint64_t pipeline_stalls(const struct pipeline *pipeline, const struct sched_order *order);
/* What a loop's timed trips take by its recurrences, the width and the units alone. */
int pipeline_loop_floor(const struct pipeline *pipeline);

/* Cycles for the body and the tail, from an empty pipeline. Keeps what it can of the sequence that
 * the last such call left. */
int pipeline_time_cold(struct pipeline *pipeline, const struct sched_order *order);
/* Cycles behind the head, or for a loop's timed trips; 0 if there is neither. */
int pipeline_time_warm(struct pipeline *pipeline, const struct sched_order *order);

#endif
