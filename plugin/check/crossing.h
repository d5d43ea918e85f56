/* Judges the last step of a move between two blocks, in which an insn changes places with a
 * conditional jump. The way to the block's edge is a schedule like any other. */
#ifndef ISAOPT_CHECK_CROSSING_H
#define ISAOPT_CHECK_CROSSING_H

#include "check/order.h"

struct jump_crossing {
  struct order_insn insn, jump;
  /* For each register: whether it matters on the jump's other ways out, and whether it has a role
   * that liveness does not follow. */
  const bool *needed_elsewhere, *is_reserved;
  bool is_sole_way_in;  /* Nothing but the jump leads to the lower block. */
  bool speculates_trap; /* The insn moves up, and may trap. */
};

/* Null, or the reason for refusal. */
const char *check_crossing(const struct jump_crossing *crossing);

#endif
