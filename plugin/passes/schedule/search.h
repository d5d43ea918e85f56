/* What the ways of searching for an order share: the moves that are legal, and the best so far. */
#ifndef ISAOPT_PASSES_SCHEDULE_SEARCH_H
#define ISAOPT_PASSES_SCHEDULE_SEARCH_H

#include "passes/schedule/pipeline.h"
#include "passes/schedule/schedule.h"

/* Ops that are glued together, and so move as one. */
struct bundle {
  unsigned first, count;
  uint64_t after; /* The bundles that it must follow. */
  int height;
};

/* Bundles, in the order in which they are to run. */
struct sequence {
  uint8_t bundles[SCHED_MAX_BODY];
};

struct search {
  const struct sched_region *region;
  const struct values *values;
  /* The exact search keeps its place in `cold` while an order is judged in `judge`. */
  struct pipeline *cold, *judge;
  struct bundle bundles[SCHED_MAX_BODY];
  unsigned bundle_count;
  bool renames;
  int floor; /* No order is faster from cold. */
  unsigned deadline;
  struct sched_cost given, best_cost;
  struct sequence best;
};

/* Times the given order, makes it the best, and puts it in `result`. */
void search_start(struct search *search, struct arena *arena, const struct values *values,
                  struct schedule *result);
/* `after` holds, for each op, those that it must follow. */
void search_make_bundles(struct search *search, const uint64_t *after);

/* Moves the bundle in position `from` to the far side of that in position `to`. Those in between
 * that are tied to it go with it. False if that in `to` is one of them. */
bool search_move(const struct search *search, const struct sequence *sequence, int from, int to,
                 struct sequence *result);

/* The positions in which two orders differ, as they must. */
struct change {
  unsigned first, end;
};

struct change order_change(const struct sched_region *region, const struct sched_order *a,
                           const struct sched_order *b);
struct sched_order search_order(const struct search *search, const struct sequence *sequence);
const struct pipeline_step *search_push(const struct search *search, unsigned bundle);

int search_stalls(const struct search *search, const struct sched_order *order);
bool search_has_registers(const struct search *search, const struct sched_order *order);

/* Lets the search push this many more ops. */
void search_allow(struct search *search, unsigned work);
bool search_is_spent(const struct search *search);

/* Makes the sequence the best if it has registers, is faster from cold or as fast and faster when
 * warm, and is no slower than the given order when warm. `timer` times it from cold. */
bool search_offer(struct search *search, struct pipeline *timer, const struct sequence *sequence);

/* Each offers what it finds. */
void search_by_lists(struct search *search);
void search_by_moves(struct search *search);
void search_exactly(struct search *search);
/* These two improve on the best sequence in one respect, and make it worse in no other. */
void search_round_loop(struct search *search);
void search_for_fillers(struct search *search);

/* Undoes as much of the best sequence's reordering as gains nothing. */
void search_settle(struct search *search);

#endif
