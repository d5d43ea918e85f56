/* Cuts each block into runs that end at a call or at the scheduler's limit, and orders each run. */
#include "gcc/schedule/passes.h"

#include "gcc/schedule/constraints.h"
#include "gcc/schedule/motion.h"
#include "gcc/schedule/renaming.h"
#include "gcc/schedule/reorder.h"

extern "C" {
#include "passes/schedule/timeline.h"
#include "support/bits.h"
}

namespace {

/* Runs for each call of the function, from which a block earns the exact search. */
constexpr double HOT_FREQUENCY = 2;

/* A run of a block's insns and the code around it, laid out as ops. */
class region_builder {
public:
  region_builder(const pass_context &context, const timed_block &head, const timed_block &body,
                 const timed_block &tail)
      : context(context), body(body) {
    region.cpu = desc_cpu(context.desc);
    region.head_count = append(head);
    region.body_count = append(body);
    region.tail_count = append(tail);
    region.ops = ops.data();
    region.live_out = body.back()->live_after;
    for (unsigned i = 0; i < body.size(); i++)
      owners.insert(owners.end(), body[i]->op_count, i);
  }

  sched_region region = {};

  /* The costly part, which most runs do not need. */
  void constrain() {
    std::vector<rtx_insn *> insns;
    for (const timed_insn *timed : body)
      insns.push_back(timed->insn);
    const std::vector<uint64_t> after = find_orderings(insns);
    sched_op *body_ops = &ops[region.head_count];
    for (unsigned op = 0; op < region.body_count; op++) {
      const unsigned owner = owners[op];
      for (unsigned earlier = 0; earlier < op; earlier++)
        if (after[owner] & single_bit(owners[earlier]) || !body[owner]->is_identified ||
            !body[owners[earlier]]->is_identified)
          body_ops[op].after |= single_bit(earlier);
      if (op && owners[op - 1] != owner)
        body_ops[op].is_glued = stays_together(context, *body[owner - 1], *body[owner]);
    }
  }

  timed_block order_of(const schedule &schedule) const {
    timed_block order;
    for (unsigned i = 0; i < region.body_count; i++) {
      timed_insn *timed = body[owners[schedule.order.ops[i]]];
      if (order.empty() || order.back() != timed)
        order.push_back(timed);
    }
    return order;
  }

  void plan_renaming(arena *arena, const sched_renaming &renaming) const {
    for (const sched_rename &rename : make_array_slice(renaming.renames, renaming.count)) {
      if (dump_file)
        fprintf(dump_file, "register %s from line %u becomes %s\n", reg_names[rename.from],
                trailing_zeros(rename.ops) + 1, reg_names[rename.to]);
      for (uint64_t rest = rename.ops; rest; rest &= rest - 1) {
        timed_insn &timed = *body[owners[trailing_zeros(rest)]];
        ARENA_APPEND(arena, timed.changes, timed.change_count) = {rename.from, rename.to};
      }
    }
  }

private:
  unsigned append(const timed_block &insns) {
    const size_t before = ops.size();
    for (const timed_insn *timed : insns)
      ops.insert(ops.end(), timed->ops, timed->ops + timed->op_count);
    return ops.size() - before;
  }

  const pass_context &context;
  const timed_block &body;
  std::vector<sched_op> ops;
  std::vector<unsigned> owners; /* For each op of the body, its insn. */
};

class function_scheduler {
public:
  explicit function_scheduler(const pass_context &context)
      : context(context), blocks(last_basic_block_for_fn(cfun)) {
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, cfun) {
      if (is_needed(block))
        blocks[block->index] = time_block(context, memory.get(), block);
    }
  }

  void run() {
    move_over_jumps(context, memory.get(), blocks, disturbed);
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, cfun) {
      if (is_worth_scheduling(block) && context.may_edit() && !improve(block, true))
        improve(block, false);
    }
    forget_dead_registers(disturbed);
  }

private:
  /* A block is also timed as the code that leads to another, or that another leads to. */
  static bool is_needed(basic_block block) {
    bool needed = is_worth_scheduling(block);
    for (edge in : block->preds)
      needed |= is_worth_scheduling(in->src);
    for (edge out : block->succs)
      needed |= single_pred_p(out->dest) && is_worth_scheduling(out->dest);
    return needed;
  }

  timed_block head_of(basic_block block, const timed_block &done) const {
    if (!done.empty() || !single_pred_p(block))
      return lead_in(done.begin(), done.end());
    const timed_block &before = blocks[single_pred(block)->index];
    return lead_in(before.begin(), before.end());
  }

  /* Adds the run to `order`. Gives whether it changed. */
  bool order_run(basic_block block, timed_position from, timed_position to, bool may_rename,
                 timed_block &order) {
    const timed_block body(from, to);
    const bool is_loop = body.size() == blocks[block->index].size() && find_edge(block, block) &&
                         JUMP_P(body.back()->insn);
    region_builder builder(context, is_loop ? timed_block() : head_of(block, order), body,
                           run_into(blocks, block, to));
    builder.region.is_loop = is_loop;
    builder.region.is_hot = is_loop || frequency_of(block) >= HOT_FREQUENCY;

    schedule schedule;
    bool changed = false;
    if (schedule_may_improve(&builder.region, &schedule)) {
      builder.constrain();
      if (may_rename)
        offer_names(body);
      changed = schedule_region(&builder.region, &schedule);
    }
    if (dump_file && (changed || dump_flags & TDF_DETAILS)) {
      fprintf(dump_file, "\nblock %d, from insn %d\n", block->index, INSN_UID(body[0]->insn));
      timeline_print(dump_file, &builder.region, &schedule);
    }
    builder.plan_renaming(memory.get(), schedule.renaming);
    const timed_block run = builder.order_of(schedule);
    order.insert(order.end(), run.begin(), run.end());
    return changed;
  }

  /* False if a renaming was planned and could not be made. */
  bool improve(basic_block block, bool may_rename) {
    timed_block &given = blocks[block->index];
    timed_block order;
    bool changed = false;
    for (timed_position from = given.begin(), to; from != given.end(); from = to) {
      to = end_of_run(from, given.end(), SCHED_MAX_BODY);
      changed |= order_run(block, from, to, may_rename, order);
    }
    const bool renames = std::any_of(order.begin(), order.end(),
                                     [](const timed_insn *timed) { return timed->change_count; });
    const bool is_made = changed && reorder_block(context, block, order,
                                                  renames ? "schedule.rename" : "schedule.reorder");
    if (is_made)
      given = order;
    for (timed_insn *timed : given)
      close_renaming(*timed, is_made);
    return is_made || !renames;
  }

  void close_renaming(timed_insn &timed, bool is_made) {
    for (sched_access &access : make_array_slice(timed.accesses, timed.access_count)) {
      const unsigned reg = access.reg;
      access.names = 0;
      for (const register_change &change : make_array_slice(timed.changes, timed.change_count))
        if (is_made && reg == change.from) {
          access.reg = change.to;
          SET_HARD_REG_BIT(disturbed, change.from);
          SET_HARD_REG_BIT(disturbed, change.to);
        }
    }
    timed.changes = nullptr;
    timed.change_count = 0;
  }

  const pass_context &context;
  const std::unique_ptr<arena, void (*)(arena *)> memory{arena_create(), arena_destroy};
  timed_function blocks;
  HARD_REG_SET disturbed = {};
};

} // namespace

void run_scheduler(const pass_context &context) {
  if (!desc_cpu(context.desc))
    return;
  df_analyze();
  init_alias_analysis();
  function_scheduler(context).run();
  end_alias_analysis();
}
