/* Scheduling across conditional jumps, along edges to blocks that have no other way in.
 *
 *   before:  bge L          after:  addi r7,r7,-1
 *            addi r7,r7,-1          cmpwi cr1,r7,0
 *            cmpwi r7,0             bge L
 *            beq L                  beq cr1,L
 *
 * An insn sinks when only one side of the jump needs it, so that it runs less often. One is hoisted
 * from a likely side when that side then ends sooner, and the block above has time to spare. */
#include "gcc/schedule/motion.h"

#include "gcc/schedule/constraints.h"
#include "gcc/schedule/crossing.h"

extern "C" {
#include "support/bits.h"
}

namespace {

/* How many insns are looked at on each side of a jump, and how many may cross it each way. */
constexpr unsigned REACH = 24, MAX_CROSSINGS = 4;
/* GCC's weaker guesses, which reach about 70%, are wrong too often to run an insn in vain for. */
constexpr double LEAST_LIKELIHOOD = 0.72;

/* Whether the second must stay behind the first, for their registers. */
bool registers_order(const timed_insn &first, const timed_insn &second) {
  for (const sched_access &a : make_array_slice(first.accesses, first.access_count))
    for (const sched_access &b : make_array_slice(second.accesses, second.access_count))
      if (a.reg == b.reg && (a.is_write || b.is_write) && !(a.is_dead && b.is_dead))
        return true;
  return false;
}

/* The insns of the run that could go to its end, or to its start. */
uint64_t free_insns(const pass_context &context, const timed_block &run, bool to_end) {
  std::vector<rtx_insn *> insns;
  for (const timed_insn *timed : run)
    insns.push_back(timed->insn);
  const std::vector<uint64_t> after = find_orderings(insns);
  uint64_t free = low_mask(run.size());
  for (unsigned second = 0; second < run.size(); second++)
    for (unsigned first = 0; first < second; first++) {
      const timed_insn &a = *run[first];
      const timed_insn &b = *run[second];
      if (first + 1 == second && stays_together(context, a, b))
        free &= ~(single_bit(first) | single_bit(second));
      if (after[second] & single_bit(first) || !a.is_identified || !b.is_identified ||
          registers_order(a, b))
        free &= ~single_bit(to_end ? first : second);
    }
  return free;
}

timed_block without(timed_block run, const timed_insn *timed) {
  run.erase(std::find(run.begin(), run.end(), timed));
  return run;
}

class edge_scheduler {
public:
  edge_scheduler(const pass_context &context, arena *memory, timed_function &blocks, edge across,
                 HARD_REG_SET &disturbed)
      : context(context), memory(memory), blocks(blocks), across(across), disturbed(disturbed),
        likelihood(across->probability.to_reg_br_prob_base() / double(REG_BR_PROB_BASE)) {}

  bool sink_one() {
    const timed_block upper = above();
    timed_block crossed(upper.begin(), upper.end() - 1);
    if (std::none_of(crossed.begin(), crossed.end(),
                     [&](auto *timed) { return only_feeds_below(*timed); }))
      return false;
    const uint64_t free = free_insns(context, crossed, true);
    for (unsigned i = crossed.size(); i-- > 0;) {
      timed_insn *timed = crossed[i];
      if (!(free & single_bit(i)) || !only_feeds_below(*timed) || !may_sink(timed->insn))
        continue;
      timed_block lower = below();
      const int before = least_cycles(lower);
      lower.insert(lower.begin(), timed);
      const int loss = least_cycles(lower) - before;
      const int gain = least_cycles(upper) - least_cycles(without(upper, timed));
      if (dump_file)
        fprintf(
            dump_file,
            "sinking insn %d would save %d cycles above, and cost %d below %.0f%% of the time\n",
            INSN_UID(timed->insn), gain, loss, 100 * likelihood);
      if (loss * likelihood <= gain && sink_over_jump(context, timed->insn, across, disturbed))
        return retime();
    }
    return false;
  }

  bool hoist_one() {
    if (likelihood < LEAST_LIKELIHOOD)
      return false;
    const timed_block lower = below();
    const int before = least_cycles(lower);
    const timed_block &block = blocks[across->dest->index];
    const timed_block crossed(block.begin(), end_of_run(block.begin(), block.end(), REACH));
    const uint64_t free = free_insns(context, crossed, false);
    for (unsigned i = 0; i < crossed.size(); i++) {
      timed_insn *timed = crossed[i];
      if (!(free & single_bit(i)) || !timed->first || timed->op_count > 1 ||
          !may_speculate(timed->insn))
        continue;
      if (least_cycles(without(lower, timed)) >= before)
        continue;
      /* Timed behind the jump, since its result may yet need another register. */
      timed_block upper = above();
      const int spare = least_cycles(upper);
      upper.push_back(timed);
      if (least_cycles(upper) == spare && hoist_over_jump(context, timed->insn, across, disturbed))
        return retime();
    }
    return false;
  }

private:
  timed_block above() const {
    const timed_block &block = blocks[across->src->index];
    return lead_in(block.begin(), block.end());
  }

  timed_block below() const {
    const timed_block &block = blocks[across->dest->index];
    const auto end = end_of_run(block.begin(), block.end(), REACH);
    timed_block run(block.begin(), end);
    const timed_block tail = run_into(blocks, across->dest, end);
    run.insert(run.end(), tail.begin(), tail.end());
    return run;
  }

  bool only_feeds_below(const timed_insn &timed) const {
    bool feeds = false;
    for (const sched_access &access : make_array_slice(timed.accesses, timed.access_count))
      for (edge each : across->src->succs)
        if (access.is_write && !access.is_dead &&
            REGNO_REG_SET_P(DF_LR_IN(each->dest), access.reg)) {
          if (each != across)
            return false;
          feeds = true;
        }
    return feeds && timed.first;
  }

  int least_cycles(const timed_block &run) const {
    std::vector<sched_op> ops;
    for (const timed_insn *timed : run)
      ops.insert(ops.end(), timed->ops, timed->ops + timed->op_count);
    const sched_region region = {
        desc_cpu(context.desc), ops.data(), 0, unsigned(ops.size()), 0, false, false, 0};
    return schedule_floor(&region);
  }

  bool retime() {
    for (basic_block block : {across->src, across->dest})
      blocks[block->index] = time_block(context, memory, block);
    return true;
  }

  const pass_context &context;
  arena *memory;
  timed_function &blocks;
  edge across;
  HARD_REG_SET &disturbed;
  double likelihood;
};

bool can_be_crossed(const_edge across) {
  return across->dest != EXIT_BLOCK_PTR_FOR_FN(cfun) && across->dest != across->src &&
         single_pred_p(across->dest) && !(across->flags & (EDGE_COMPLEX | EDGE_CROSSING)) &&
         across->probability.initialized_p();
}

} // namespace

void move_over_jumps(const pass_context &context, arena *memory, timed_function &blocks,
                     HARD_REG_SET &disturbed) {
  for (const bool sinks : {true, false}) {
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, cfun) {
      if (!JUMP_P(BB_END(block)) || !any_condjump_p(BB_END(block)) || returnjump_p(BB_END(block)) ||
          EDGE_COUNT(block->succs) != 2 || !is_worth_scheduling(block))
        continue;
      for (edge across : block->succs) {
        if (!can_be_crossed(across))
          continue;
        edge_scheduler scheduler(context, memory, blocks, across, disturbed);
        for (unsigned i = 0; i < MAX_CROSSINGS && context.may_edit(); i++)
          if (!(sinks ? scheduler.sink_one() : scheduler.hoist_one()))
            break;
      }
    }
  }
}
