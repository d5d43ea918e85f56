/* GCC still adds and splits insns after the last edit, knowing only its own habits with the flags.
 * Just before output, this checks that none of them overwrites flags that an edited function keeps
 * alive. */
#include "gcc/lifted.h"
#include "gcc/session.h"

extern "C" {
#include "analysis/facts.h"
}

namespace {

/* A bit for each of the flags and their kin. */
struct flag_state {
  int uid;
  uint64_t live_before, written;
};

std::vector<flag_state> states; /* From the last insn to the first. */
unsigned regnos[HARD_REGISTER_LIMIT];

} // namespace

void note_live_flags(const lifted_function &function) {
  const graph *lifted = function.graph;
  uint64_t flags = 0;
  for (reg_id reg = 0; reg < HARD_REGISTER_LIMIT; reg++) {
    if (lifted->registers[reg].kind == REGISTER_FLAGS ||
        lifted->registers[reg].kind == REGISTER_SPECIAL) {
      flags |= single_bit(reg);
      regnos[reg] = function.regno_of[reg];
    }
  }
  states.clear();
  uint64_t live = 0;
  const insn *later = nullptr;
  for (rtx_insn *rtl = get_last_insn(); rtl; rtl = PREV_INSN(rtl)) {
    const insn *each = NONDEBUG_INSN_P(rtl) ? lifted_insn(function, rtl) : nullptr;
    if (!each || !each->facts)
      continue;
    live = each->next && each->next == later ? live : live_hard_registers_after(each);
    later = each;
    live = (live & ~insn_hard_writes(each)) | hard_registers_of(each->reads, each->read_count);
    states.push_back({INSN_UID(rtl), live & flags, insn_hard_writes(each)});
  }
}

void recheck_live_flags(const pass_context &) {
  if (states.empty())
    return;
  std::vector<int> index_of(get_max_uid(), -1);
  std::vector<bool> survives(states.size());
  for (unsigned i = 0; i < states.size(); i++)
    index_of[states[i].uid] = int(i);
  for (rtx_insn *rtl = get_insns(); rtl; rtl = NEXT_INSN(rtl))
    if (NONDEBUG_INSN_P(rtl) && index_of[INSN_UID(rtl)] >= 0)
      survives[index_of[INSN_UID(rtl)]] = true;
  uint64_t guarded = 0;
  for (rtx_insn *rtl = get_last_insn(); rtl; rtl = PREV_INSN(rtl)) {
    const int index = index_of[INSN_UID(rtl)];
    guarded = BARRIER_P(rtl) ? 0 : guarded;
    if (!NONDEBUG_INSN_P(rtl))
      continue;
    for (uint64_t rest = guarded & ~(index < 0 ? 0 : states[index].written); rest; rest &= rest - 1)
      if (reg_set_p(regno_reg_rtx[regnos[trailing_zeros(rest)]], rtl))
        error_at(
            DECL_SOURCE_LOCATION(current_function_decl),
            "isaopt: GCC overwrites %qs where it is alive; exempt this function, and report it",
            reg_names[regnos[trailing_zeros(rest)]]);
    if (index < 0)
      continue;
    /* What replaces an insn may write what that did. */
    guarded = states[index].live_before;
    for (unsigned i = index + 1; i < states.size() && !survives[i]; i++)
      guarded &= ~states[i].written;
  }
  states.clear();
}
