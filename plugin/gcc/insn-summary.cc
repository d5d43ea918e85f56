#include "gcc/insn-summary.h"

namespace {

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

} // namespace

summary summarise_insn(rtx_insn *insn, pseudo_numbers &pseudos) {
  summary result;
  result.insn = insn;
  summariser(result, pseudos).summarise();
  return result;
}
