#include "check/order.h"

#include <limits.h>
#include <stddef.h>

#include "support/arena.h"

/* Which write a read sees. A register's value at the entry is named by its number; a write by the
 * register count plus the number of its access, in the old order. */
struct flow {
  unsigned *held; /* By each register at the end. */
  unsigned *seen; /* By each access that reads. */
};

static const unsigned JUNK = UINT_MAX;

static struct flow trace(const struct reordering *reordering, const struct order_insn *insns,
                         const unsigned *first_access, struct arena *arena) {
  const struct flow flow = {ARENA_NEW(arena, unsigned, reordering->register_count),
                            ARENA_NEW(arena, unsigned, first_access[reordering->count])};
  for (unsigned reg = 0; reg < reordering->register_count; reg++)
    flow.held[reg] = reg;
  for (const struct order_insn *insn = insns; insn < insns + reordering->count; insn++) {
    const unsigned first = first_access[insn->place];
    for (unsigned i = 0; i < insn->access_count; i++)
      if (!insn->accesses[i].writes)
        flow.seen[first + i] = flow.held[insn->accesses[i].reg];
    for (unsigned i = 0; i < insn->access_count; i++)
      if (insn->accesses[i].writes)
        flow.held[insn->accesses[i].reg] =
            insn->accesses[i].spoils ? JUNK : reordering->register_count + first + i;
  }
  return flow;
}

static const char *broken_flow(const struct reordering *reordering, struct arena *arena) {
  unsigned *first_access = ARENA_NEW(arena, unsigned, reordering->count + 1);
  for (unsigned i = 0; i < reordering->count; i++)
    first_access[i + 1] = first_access[i] + reordering->before[i].access_count;
  const struct flow before = trace(reordering, reordering->before, first_access, arena);
  const struct flow after = trace(reordering, reordering->after, first_access, arena);
  for (unsigned i = 0; i < first_access[reordering->count]; i++)
    if (before.seen[i] != after.seen[i])
      return "a read of a register sees another write";
  for (unsigned reg = 0; reg < reordering->register_count; reg++)
    if (reordering->outlives[reg] && before.held[reg] != after.held[reg])
      return "a register leaves the block with another value";
  return NULL;
}

static bool pairs(unsigned a, unsigned b, unsigned one, unsigned other) {
  return ((a & one) && (b & other)) || ((a & other) && (b & one));
}

static const char *forbidden_swap(const struct reordering *reordering, unsigned earlier,
                                  unsigned later) {
  const unsigned a = reordering->before[earlier].traits;
  const unsigned b = reordering->before[later].traits;
  if ((a | b) & ORDER_BARRIER)
    return "an insn crosses a barrier";
  if (a & b & ORDER_VOLATILE)
    return "volatile accesses change their order";
  if (a & b & ORDER_FRAME_RELATED)
    return "frame-related insns change their order";
  if (pairs(a, b, ORDER_MOVES_STACK, ORDER_LOADS | ORDER_STORES))
    return "an access to memory crosses a write of the stack pointer";
  if (pairs(a, b, ORDER_STORES, ORDER_LOADS | ORDER_STORES) &&
      reordering->may_conflict(reordering->oracle, earlier, later))
    return "a store crosses an access that may overlap it";
  return NULL;
}

/* An insertion sort meets each swapped pair once, and no other. */
static const char *broken_order(const struct reordering *reordering, struct arena *arena) {
  unsigned *sorted = ARENA_NEW(arena, unsigned, reordering->count);
  for (unsigned i = 0; i < reordering->count; i++) {
    const unsigned place = reordering->after[i].place;
    unsigned hole = i;
    for (; hole > 0 && sorted[hole - 1] > place; hole--) {
      const char *reason = forbidden_swap(reordering, place, sorted[hole - 1]);
      if (reason)
        return reason;
      sorted[hole] = sorted[hole - 1];
    }
    sorted[hole] = place;
  }
  return NULL;
}

static bool same_form(const struct order_insn *a, const struct order_insn *b) {
  if (a->traits != b->traits || a->access_count != b->access_count)
    return false;
  for (unsigned i = 0; i < a->access_count; i++)
    if (a->accesses[i].writes != b->accesses[i].writes ||
        a->accesses[i].spoils != b->accesses[i].spoils)
      return false;
  return true;
}

static const char *broken_membership(const struct reordering *reordering, struct arena *arena) {
  bool *taken = ARENA_NEW(arena, bool, reordering->count);
  for (unsigned i = 0; i < reordering->count; i++) {
    const struct order_insn *insn = &reordering->after[i];
    if (insn->place >= reordering->count || taken[insn->place] ||
        !same_form(insn, &reordering->before[insn->place]))
      return "the insns are not the same";
    taken[insn->place] = true;
  }
  return NULL;
}

const char *check_order(const struct reordering *reordering) {
  struct arena *arena = arena_create();
  const char *reason = broken_membership(reordering, arena);
  if (!reason)
    reason = broken_flow(reordering, arena);
  if (!reason)
    reason = broken_order(reordering, arena);
  arena_destroy(arena);
  return reason;
}
