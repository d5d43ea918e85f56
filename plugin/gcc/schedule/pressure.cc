/* Finds the runs of insns in which more integers are alive than there are general registers, and
 * has the scheduler relieve them. */
#include "gcc/schedule/passes.h"

#include "gcc/identify.h"
#include "gcc/schedule/constraints.h"
#include "gcc/schedule/renaming.h"
#include "gcc/schedule/reorder.h"
#include "ira.h"

extern "C" {
#include "passes/schedule/pressure.h"
#include "support/bits.h"
}

namespace {

using insn_list = std::vector<rtx_insn *>;

bool is_allocatable(unsigned reg) { return HARD_REGISTER_NUM_P(reg) && !fixed_regs[reg]; }

bool wants_general_register(unsigned reg) {
  if (HARD_REGISTER_NUM_P(reg))
    return is_allocatable(reg) && is_general(reg);
  return SCALAR_INT_MODE_P(PSEUDO_REGNO_MODE(reg));
}

template <typename Visitor> void for_each_reference(const rtx_insn *insn, Visitor visit) {
  for (df_ref first : {DF_INSN_USES(insn), DF_INSN_DEFS(insn)})
    for (df_ref ref = first; ref; ref = DF_REF_NEXT_LOC(ref))
      visit(ref);
}

/* A hard register that lived longer could leave the allocator without one that it must have. */
bool ends_run(rtx_insn *insn) {
  bool names_hard_register = false;
  for_each_reference(insn,
                     [&](df_ref ref) { names_hard_register |= is_allocatable(DF_REF_REGNO(ref)); });
  return names_hard_register || is_barrier(insn);
}

const desc_timing *timing_of(const pass_context &context, arena *arena, rtx_insn *insn) {
  identity twin = identify_twin(context, insn, nullptr, nullptr);
  const_rtx set = single_set(insn);
  if (!twin.count && set && REG_P(SET_DEST(set)) && BINARY_P(SET_SRC(set)) &&
      REG_P(XEXP(SET_SRC(set), 0)))
    twin = identify_twin(context, insn, SET_DEST(set), XEXP(SET_SRC(set), 0));
  return twin.count ? twin.instructions[0].insn->timing : plain_timing(arena, 1);
}

/* Liveness as a block is walked backwards, with a count of what needs a general register. */
class liveness {
public:
  explicit liveness(basic_block block) {
    unsigned reg = 0;
    bitmap_iterator iterator;
    EXECUTE_IF_SET_IN_BITMAP(DF_LR_OUT(block), 0, reg, iterator) { add(reg); }
  }

  int pressure = 0;

  bool has(unsigned reg) const { return bitmap_bit_p(live, reg); }

  void step_over(const rtx_insn *insn) {
    df_ref ref = nullptr;
    FOR_EACH_INSN_DEF(ref, insn) {
      if (!DF_REF_FLAGS_IS_SET(ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL) &&
          bitmap_clear_bit(live, DF_REF_REGNO(ref)))
        pressure -= wants_general_register(DF_REF_REGNO(ref));
    }
    FOR_EACH_INSN_USE(ref, insn) { add(DF_REF_REGNO(ref)); }
  }

private:
  void add(unsigned reg) {
    if (bitmap_set_bit(live, reg))
      pressure += wants_general_register(reg);
  }

  mutable auto_bitmap live; /* It has no conversion to a constant bitmap. */
};

/* A run, gathered from its end, with its registers numbered as the scheduler wants them. */
class crowded_run {
public:
  explicit crowded_run(const liveness &after)
      : available(ira_class_hard_regs_num[GENERAL_REGS] - after.pressure), peak(after.pressure) {}

  bool has_room_for(const rtx_insn *insn) const {
    unsigned references = 0;
    for_each_reference(insn, [&](df_ref) { references++; });
    return insns.size() < SCHED_MAX_BODY && counted + references <= SCHED_RENAMABLE_REGISTERS &&
           SCHED_RENAMABLE_REGISTERS + numbers.size() + references <= SCHED_MAX_REGISTERS;
  }

  /* Moves `live` to before the insn. */
  void prepend(rtx_insn *insn, liveness &live) {
    std::vector<sched_access> own;
    for_each_reference(insn, [&](df_ref ref) {
      const unsigned reg = DF_REF_REGNO(ref);
      const bool is_write = DF_REF_REG_DEF_P(ref);
      const bool is_dead = DF_REF_FLAGS_IS_SET(ref, DF_REF_MUST_CLOBBER) && !live.has(reg);
      own.push_back({number(reg, live), -1, is_write, is_write && is_dead, 0});
    });
    insns.insert(insns.begin(), insn);
    accesses.insert(accesses.begin(), std::move(own));
    live.step_over(insn);
    peak = std::max(peak, live.pressure);
  }

  /* Gives whether `insns` changed. */
  bool relieve(const pass_context &context, arena *arena) {
    if (insns.size() < 2 || peak <= ira_class_hard_regs_num[GENERAL_REGS])
      return false;
    const std::vector<uint64_t> after = find_orderings(insns);
    std::vector<sched_op> ops(insns.size());
    for (unsigned i = 0; i < insns.size(); i++) {
      ops[i].timing = timing_of(context, arena, insns[i]);
      ops[i].accesses = accesses[i].data();
      ops[i].access_count = accesses[i].size();
      ops[i].after = after[i];
      note_memory_use(ops[i], insns[i]);
    }
    const sched_region region = {
        desc_cpu(context.desc), ops.data(), 0, unsigned(ops.size()), 0, false, false, live_out};
    schedule schedule;
    if (!schedule_for_pressure(&region, available, &schedule))
      return false;
    const insn_list given = insns;
    for (unsigned i = 0; i < given.size(); i++)
      insns[i] = given[schedule.order.ops[i]];
    return true;
  }

  insn_list insns;

private:
  uint16_t number(unsigned reg, const liveness &live) {
    const bool counts = wants_general_register(reg);
    const auto [entry, is_new] =
        numbers.emplace(reg, counts ? counted : SCHED_RENAMABLE_REGISTERS + numbers.size());
    if (is_new && counts) {
      /* Nothing later in the run mentions it, so it is as live at the run's end. */
      live_out |= live.has(reg) ? single_bit(counted) : 0;
      available += live.has(reg);
      counted++;
    }
    return entry->second;
  }

  std::vector<std::vector<sched_access>> accesses;
  std::map<unsigned, uint16_t> numbers;
  unsigned counted = 0;
  uint64_t live_out = 0;
  int available, peak;
};

bool is_crowded(basic_block block) {
  liveness live(block);
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS_REVERSE(block, insn) {
    if (NONDEBUG_INSN_P(insn))
      live.step_over(insn);
    if (live.pressure > ira_class_hard_regs_num[GENERAL_REGS])
      return true;
  }
  return false;
}

void relieve_block(const pass_context &context, arena *arena, basic_block block) {
  liveness live(block);
  crowded_run run(live);
  insn_list backwards;
  bool changed = false;
  const auto close_run = [&] {
    changed |= run.relieve(context, arena);
    backwards.insert(backwards.end(), run.insns.rbegin(), run.insns.rend());
    run = crowded_run(live);
  };
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS_REVERSE(block, insn) {
    if (!NONDEBUG_INSN_P(insn))
      continue;
    if (!run.has_room_for(insn))
      close_run();
    if (!ends_run(insn) && run.has_room_for(insn)) {
      run.prepend(insn, live);
      continue;
    }
    live.step_over(insn);
    close_run();
    backwards.push_back(insn);
  }
  close_run();
  if (!changed)
    return;
  timed_block order;
  for (auto at = backwards.rbegin(); at != backwards.rend(); ++at) {
    order.push_back(ARENA_NEW(arena, timed_insn, 1));
    order.back()->insn = *at;
  }
  reorder_block(context, block, order, "schedule.pressure");
}

} // namespace

void run_pressure_scheduler(const pass_context &context) {
  if (!desc_cpu(context.desc))
    return;
  df_analyze();
  std::vector<basic_block> crowded;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    if (is_worth_scheduling(block) && is_crowded(block))
      crowded.push_back(block);
  }
  if (crowded.empty())
    return;
  init_alias_analysis();
  arena *arena = arena_create();
  for (basic_block each : crowded)
    if (context.may_edit())
      relieve_block(context, arena, each);
  arena_destroy(arena);
  end_alias_analysis();
}
