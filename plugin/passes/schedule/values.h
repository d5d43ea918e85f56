/* The values that a region's body keeps in registers, and the orders that they allow. */
#ifndef ISAOPT_PASSES_SCHEDULE_VALUES_H
#define ISAOPT_PASSES_SCHEDULE_VALUES_H

#include "passes/schedule/region.h"
#include "support/arena.h"

/* A write and its reads. An op that reads and writes one register carries the value on, since the
 * instruction may have to name it once for both. */
struct value {
  unsigned reg;
  uint64_t ops, writers;
  uint64_t names; /* The other registers that it could live in. */
  bool is_live_in, is_live_out;
};

struct values {
  const struct sched_region *region;
  struct value *items; /* In the order of their first access. */
  unsigned count;
  bool can_rename;
  /* For each op, those that it must follow: as the registers stand, and if they may be renamed. */
  uint64_t after[SCHED_MAX_BODY], after_renaming[SCHED_MAX_BODY];
};

/* In the body's ops `ops`, register `from` becomes `to`. */
struct sched_rename {
  uint64_t ops;
  unsigned from, to;
};

struct sched_renaming {
  struct sched_rename renames[SCHED_MAX_BODY];
  unsigned count;
};

struct values *values_create(struct arena *arena, const struct sched_region *region);

/* Finds registers under which `order`, which keeps `after_renaming`, computes the same. Values
 * stay where they are if they can. */
bool values_assign(const struct values *values, const struct sched_order *order,
                   struct sched_renaming *renaming);

#endif
