/* Reads what insns depend on from their RTL, apart from the scheduler and from GCC's dependence
 * graph. */
#include "gcc/gcc-headers.h"

#include "gcc/order-snapshot.h"

extern "C" {
#include "check/order.h"
}

namespace {

struct memory_access {
  rtx mem; /* A copy, which renaming leaves alone. */
  bool stores;
};

struct summary {
  rtx_insn *insn = nullptr;
  unsigned traits = 0;
  std::vector<register_access> registers;
  std::vector<memory_access> memory;
  std::vector<HOST_WIDE_INT> shape; /* The pattern, less its registers' numbers. */
};

/* Numbers the pseudos that a block mentions, after the hard registers. */
using pseudo_numbers = std::map<unsigned, unsigned>;

class summariser {
public:
  summariser(summary &result, pseudo_numbers &pseudos) : result(result), pseudos(pseudos) {}
  void summarise();

private:
  void access(unsigned regno, bool writes);
  void access_all(const_rtx reg, bool writes);
  void note_memory(rtx mem, bool stores);
  void write(rtx target, bool is_clobber);
  void read(rtx value);
  void read_operands(rtx value);
  void note_call();

  summary &result;
  pseudo_numbers &pseudos;
};

void summariser::access(unsigned regno, bool writes) {
  if (!HARD_REGISTER_NUM_P(regno))
    regno = pseudos.emplace(regno, FIRST_PSEUDO_REGISTER + pseudos.size()).first->second;
  if (writes && regno == STACK_POINTER_REGNUM)
    result.traits |= ORDER_MOVES_STACK;
  result.registers.push_back({regno, writes, false});
}

void summariser::access_all(const_rtx reg, bool writes) {
  for (unsigned regno = REGNO(reg); regno < END_REGNO(reg); regno++)
    access(regno, writes);
}

void summariser::note_memory(rtx mem, bool stores) {
  result.traits |=
      (stores ? ORDER_STORES : ORDER_LOADS) | (MEM_VOLATILE_P(mem) ? ORDER_VOLATILE : 0);
  result.memory.push_back({mem, stores});
}

void summariser::write(rtx target, bool is_clobber) {
  const rtx_code code = GET_CODE(target);
  if (code == PARALLEL) {
    for (int i = 0; i < XVECLEN(target, 0); i++)
      if (rtx part = XEXP(XVECEXP(target, 0, i), 0))
        write(part, is_clobber);
  } else if (code == SUBREG || code == STRICT_LOW_PART || code == ZERO_EXTRACT) {
    if (code != SUBREG || read_modify_subreg_p(target))
      read(target);
    write(XEXP(target, 0), is_clobber);
  } else if (code == MEM) {
    note_memory(target, true);
    read(XEXP(target, 0));
  } else if (code == REG) {
    /* What is put in a fixed register may be read at any time, so such writes form a chain. */
    if (HARD_REGISTER_P(target) && fixed_regs[REGNO(target)] && !is_clobber &&
        GET_MODE_CLASS(GET_MODE(target)) != MODE_CC)
      access_all(target, false);
    access_all(target, true);
    /* The chain must not order two clobbers, as those of POWER's carry by two shifts. */
    if (HARD_REGISTER_P(target) && fixed_regs[REGNO(target)] && is_clobber)
      result.registers.back().spoils = true;
  }
  result.shape.push_back(code << 16 | GET_MODE(target));
}

void summariser::read_operands(rtx value) {
  const char *format = GET_RTX_FORMAT(GET_CODE(value));
  for (int i = 0; format[i]; i++) {
    if (format[i] == 'e' && XEXP(value, i))
      read(XEXP(value, i));
    for (int j = 0; format[i] == 'E' && j < XVECLEN(value, i); j++)
      read(XVECEXP(value, i, j));
    if (format[i] == 'i')
      result.shape.push_back(XINT(value, i));
    if (format[i] == 'w')
      result.shape.push_back(XWINT(value, i));
  }
}

void summariser::read(rtx value) {
  const rtx_code code = GET_CODE(value);
  result.shape.push_back(code << 16 | GET_MODE(value));
  if (code == REG) {
    access_all(value, false);
  } else if (code == SET || code == CLOBBER) {
    if (code == SET)
      read(SET_SRC(value));
    write(XEXP(value, 0), code == CLOBBER);
  } else {
    if (code == MEM)
      note_memory(value, false);
    if (code == TRAP_IF || code == COND_EXEC)
      result.traits |= ORDER_BARRIER;
    read_operands(value);
    if (GET_RTX_CLASS(code) == RTX_AUTOINC)
      write(XEXP(value, 0), false);
  }
}

void summariser::note_call() {
  for (rtx use = CALL_INSN_FUNCTION_USAGE(result.insn); use; use = XEXP(use, 1))
    read(XEXP(use, 0));
  /* These come before the call's own writes, which stand. */
  std::vector<register_access> own;
  own.swap(result.registers);
  const function_abi abi = insn_callee_abi(result.insn);
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++) {
    if (!abi.clobbers_at_least_part_of_reg_p(regno) || fixed_regs[regno])
      continue;
    if (!abi.clobbers_full_reg_p(regno))
      access(regno, false);
    access(regno, true);
  }
  result.registers.insert(result.registers.end(), own.begin(), own.end());
}

void summariser::summarise() {
  rtx_insn *insn = result.insn;
  read(PATTERN(insn));
  if (CALL_P(insn))
    note_call();
  if (!NONJUMP_INSN_P(insn) || volatile_insn_p(PATTERN(insn)) || !insn_nothrow_p(insn))
    result.traits |= ORDER_BARRIER;
  if (RTX_FRAME_RELATED_P(insn))
    result.traits |= ORDER_FRAME_RELATED;
}

std::vector<summary> summarise_block(basic_block block, pseudo_numbers &pseudos) {
  std::vector<summary> summaries;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS(block, insn) {
    if (!NONDEBUG_INSN_P(insn))
      continue;
    summaries.emplace_back();
    summaries.back().insn = insn;
    summariser(summaries.back(), pseudos).summarise();
  }
  return summaries;
}

order_insn order_insn_of(const summary &summary, unsigned place) {
  return {place, summary.traits, summary.registers.data(),
          static_cast<unsigned>(summary.registers.size())};
}

} // namespace

struct order_snapshot {
  basic_block block;
  pseudo_numbers pseudos;
  std::vector<summary> before;
  HARD_REG_SET outlives;
};

namespace {

/* The oracle takes one register in two addresses for one value. */
bool shared_register_changes(const order_snapshot &snapshot, unsigned earlier, unsigned later,
                             rtx first, rtx second) {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX(part, array, XEXP(first, 0), NONCONST) {
    if (!REG_P(*part) || !reg_overlap_mentioned_p(*part, XEXP(second, 0)))
      continue;
    const unsigned reg = HARD_REGISTER_P(*part) ? REGNO(*part) : snapshot.pseudos.at(REGNO(*part));
    for (unsigned place = earlier; place < later; place++)
      for (const register_access &access : snapshot.before[place].registers)
        if (access.writes && access.reg == reg)
          return true;
  }
  return false;
}

/* The same access, at an address of which the oracle can make nothing. */
rtx with_hidden_address(rtx mem) {
  rtx hidden = shallow_copy_rtx(mem);
  XEXP(hidden, 0) = gen_rtx_NEG(Pmode, XEXP(mem, 0));
  return hidden;
}

bool depends(const memory_access &first, const memory_access &second) {
  if (first.stores)
    return second.stores ? output_dependence(first.mem, second.mem)
                         : true_dependence(first.mem, VOIDmode, second.mem);
  return second.stores && anti_dependence(first.mem, second.mem);
}

bool may_conflict(void *oracle, unsigned earlier, unsigned later) {
  const order_snapshot &snapshot = *static_cast<order_snapshot *>(oracle);
  for (const memory_access &first : snapshot.before[earlier].memory)
    for (memory_access second : snapshot.before[later].memory) {
      if (shared_register_changes(snapshot, earlier, later, first.mem, second.mem))
        second.mem = with_hidden_address(second.mem);
      if (depends(first, second))
        return true;
    }
  return false;
}

bool is_renamed(const summary &before, const summary &after) {
  return !std::equal(before.registers.begin(), before.registers.end(), after.registers.begin(),
                     after.registers.end(),
                     [](register_access a, register_access b) { return a.reg == b.reg; });
}

bool meets_constraints(rtx_insn *insn) {
  if (recog_memoized(insn) < 0 && asm_noperands(PATTERN(insn)) < 0)
    return true;
  extract_insn(insn);
  return !reload_completed || constrain_operands(1, get_enabled_alternatives(insn));
}

} // namespace

order_snapshot *order_snapshot_take(basic_block block) {
  auto *snapshot = new order_snapshot{block, {}, {}, {}};
  snapshot->before = summarise_block(block, snapshot->pseudos);
  for (summary &summary : snapshot->before)
    for (memory_access &access : summary.memory)
      access.mem = copy_rtx(access.mem);
  REG_SET_TO_HARD_REG_SET(snapshot->outlives, df_get_live_out(block));
  /* A register that the function has not saved holds its caller's value throughout. */
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (global_regs[regno] || (!df_regs_ever_live_p(regno) &&
                               (fixed_regs[regno] || !crtl->abi->clobbers_full_reg_p(regno))))
      SET_HARD_REG_BIT(snapshot->outlives, regno);
  return snapshot;
}

void order_snapshot_free(order_snapshot *snapshot) { delete snapshot; }

const char *order_snapshot_check(order_snapshot *snapshot) {
  const std::vector<summary> after = summarise_block(snapshot->block, snapshot->pseudos);
  std::map<const rtx_insn *, unsigned> places;
  std::vector<order_insn> old_order;
  std::vector<order_insn> new_order;
  for (const summary &summary : snapshot->before) {
    places[summary.insn] = old_order.size();
    old_order.push_back(order_insn_of(summary, old_order.size()));
  }
  for (const summary &summary : after) {
    const auto place = places.find(summary.insn);
    if (place == places.end() || summary.shape != snapshot->before[place->second].shape)
      return "an insn is new, or has changed in more than its registers";
    if (is_renamed(snapshot->before[place->second], summary) && !meets_constraints(summary.insn))
      return "a renamed insn no longer meets its constraints";
    new_order.push_back(order_insn_of(summary, place->second));
  }
  if (new_order.size() != old_order.size())
    return "an insn is lost";

  const unsigned register_count = FIRST_PSEUDO_REGISTER + snapshot->pseudos.size();
  const std::unique_ptr<bool[]> outlives(new bool[register_count]);
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    outlives[regno] = TEST_HARD_REG_BIT(snapshot->outlives, regno);
  for (const auto &pseudo : snapshot->pseudos)
    outlives[pseudo.second] = bitmap_bit_p(df_get_live_out(snapshot->block), pseudo.first);
  const reordering reordering = {
      old_order.data(), new_order.data(), static_cast<unsigned>(old_order.size()),
      outlives.get(),   register_count,   may_conflict,
      snapshot};
  return check_order(&reordering);
}
