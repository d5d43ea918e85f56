/* What a block does besides setting registers. The old code's observable effects are noted, and the
 * new code's are held to them: the same events in the same order, and no risk that the old code did
 * not run. */
#ifndef ISAOPT_CHECK_OBSERVABLES_H
#define ISAOPT_CHECK_OBSERVABLES_H

#include "check/equality.h"

enum side { SIDE_OLD, SIDE_NEW, SIDE_COUNT };

enum event_kind { EVENT_INPUT, EVENT_OPAQUE, EVENT_STORE, EVENT_BRANCH };

struct event {
  enum event_kind kind;
  uint64_t name;        /* The opaque insn, or the branch's target. */
  struct term *address; /* Of a store. */
  struct term *value;
};

/* An access to memory or a division, either of which may trap. */
struct risk {
  enum expr_code code;
  unsigned width;
  struct term *operand[2];
  struct term *guard; /* The condition under which it is run, or null. */
  unsigned stretch;   /* How many opaque insns come before it. */
};

/* What memory holds behind `position` events, where no earlier entry says. */
struct content {
  unsigned position;
  struct term *address, *value;
};

struct observables {
  struct prover *prover;
  STACK(struct event) events;
  STACK(struct risk) risks;
  STACK(struct content) contents;
  unsigned position[SIDE_COUNT], stretch[SIDE_COUNT];
  unsigned next_risk;      /* The one that the new code is most likely to run next. */
  bool compares_addresses; /* With each other, and byte by byte. That takes quadratic time. */
  const char *failure;     /* The first way in which the new code differed. */
};

void observables_clear(struct observables *observables);
/* The new code starts where the old code now stands. */
void observables_align(struct observables *observables);
void observables_fail(struct observables *observables, const char *reason);

void observables_event(struct observables *observables, enum side side, struct event event);
/* The stores of one insn of the new code. */
void observables_new_stores(struct observables *observables, const struct event *stores,
                            unsigned count);
/* Leaves the old code's operands in `risk`, which are equal to those given. */
void observables_risk(struct observables *observables, enum side side, struct risk *risk);
/* What memory now holds at an address of the old code's. */
struct term *observables_load(struct observables *observables, enum side side, struct term *address,
                              unsigned width);
/* Null if the new code has done all that the old code did, and nothing else. */
const char *observables_verdict(const struct observables *observables);

#endif
