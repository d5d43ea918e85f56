/* An insn as the scheduler sees it. */
#ifndef ISAOPT_GCC_SCHEDULE_TIMED_INSN_H
#define ISAOPT_GCC_SCHEDULE_TIMED_INSN_H

#include "gcc/pass-context.h"

extern "C" {
#include "passes/schedule/schedule.h"
}

struct register_change {
  unsigned from, to;
};

struct timed_insn {
  rtx_insn *insn;
  sched_op *ops; /* One for each instruction, and at least one. */
  unsigned op_count;
  sched_access *accesses; /* Those of all the ops. */
  unsigned access_count;
  const desc_insn *first, *last; /* Null unless the insn is identified, and prints something. */
  bool is_identified;
  uint64_t live_after;      /* Of the registers that can be renamed, in GCC's order. */
  register_change *changes; /* The renaming that is planned for it. */
  unsigned change_count;
};

using timed_block = std::vector<timed_insn *>;
using timed_position = timed_block::const_iterator;
using timed_function = std::vector<timed_block>; /* By the block's index. */

/* For what has no record: each instruction takes one slot and one cycle. */
const desc_timing *plain_timing(arena *arena, unsigned instructions);

void note_memory_use(sched_op &op, const rtx_insn *insn);

/* How often the block runs for each call of the function. */
double frequency_of(const_basic_block block);
/* Order matters only for speed, and so only where the code is thought to run. */
bool is_worth_scheduling(const_basic_block block);

/* The block's insns, debug insns apart. Liveness must be up to date. */
timed_block time_block(const pass_context &context, arena *arena, basic_block block);

/* The end of the run that starts at `from`: after a call or a jump, or at most `limit` ops on. */
timed_position end_of_run(timed_position from, timed_position end, unsigned limit);
/* The last insns before `end`, back to a call. */
timed_block lead_in(timed_position begin, timed_position end);
/* What follows, with no branch between, the insns of `block` that end at `from`. */
timed_block run_into(const timed_function &blocks, basic_block block, timed_position from);

/* Whether the CPU fuses the two, when the second comes next. */
bool stays_together(const pass_context &context, const timed_insn &first, const timed_insn &second);

#endif
