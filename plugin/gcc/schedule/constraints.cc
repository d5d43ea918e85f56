#include "gcc/schedule/constraints.h"

#include "gcc/insn-printer.h"

extern "C" {
#include "support/bits.h"
}

namespace {

struct effects {
  rtx_insn *insn = nullptr;
  std::vector<const_rtx> loads, stores;
  bool is_barrier = false;
  bool fences_memory = false;

  bool touches_memory() const { return fences_memory || !loads.empty() || !stores.empty(); }
};

void note_store(rtx destination, const_rtx, void *data) {
  effects &found = *static_cast<effects *>(data);
  if (MEM_P(destination))
    found.stores.push_back(destination);
}

effects effects_of(rtx_insn *insn) {
  effects found;
  found.insn = insn;
  found.is_barrier = is_barrier(insn);
  note_pattern_stores(PATTERN(insn), note_store, &found);
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX(part, array, PATTERN(insn), NONCONST) {
    if (*part && MEM_P(*part) && !std::count(found.stores.begin(), found.stores.end(), *part))
      found.loads.push_back(*part);
  }
  /* An insn that does nothing was put there to keep a load apart from a store. */
  const bool is_spacer = GET_CODE(PATTERN(insn)) == UNSPEC;
  found.fences_memory = is_spacer || reg_set_p(stack_pointer_rtx, insn);
  return found;
}

/* Leaves the oracle the types and the source's objects to go by. */
const_rtx without_address(const_rtx memory) {
  rtx copy = shallow_copy_rtx(memory);
  XEXP(copy, 0) = gen_rtx_SCRATCH(Pmode);
  return copy;
}

class orderer {
public:
  explicit orderer(const std::vector<rtx_insn *> &insns) {
    for (rtx_insn *insn : insns) {
      df_ref ref = nullptr;
      FOR_EACH_INSN_DEF(ref, insn) { writers[DF_REF_REGNO(ref)] |= single_bit(all.size()); }
      if (RTX_FRAME_RELATED_P(insn))
        find_all_hard_regs(PATTERN(insn), &frame_scratch);
      all.push_back(effects_of(insn));
    }
    frame_scratch &= crtl->abi->full_reg_clobbers();
  }

  bool must_precede(unsigned first, unsigned second) const {
    const effects &a = all[first];
    const effects &b = all[second];
    if (a.is_barrier || b.is_barrier || unwinding_orders(a, b) || unwinding_orders(b, a))
      return true;
    if (!reload_completed && (note_reads(a, second) || note_reads(b, first)))
      return true;
    if (!a.touches_memory() || !b.touches_memory())
      return false;
    return a.fences_memory || b.fences_memory || memory_orders(first, second);
  }

private:
  /* A frame-related insn's notes may speak for other insns of the prologue or epilogue, and the
   * unwinder may be reading a scratch register until it. */
  bool unwinding_orders(const effects &frame, const effects &other) const {
    if (!RTX_FRAME_RELATED_P(frame.insn))
      return false;
    if (RTX_FRAME_RELATED_P(other.insn) || prologue_epilogue_contains(other.insn))
      return true;
    HARD_REG_SET written;
    find_all_hard_reg_sets(other.insn, &written, false);
    return hard_reg_set_intersect_p(written, frame_scratch);
  }

  uint64_t writers_of(unsigned reg) const {
    const auto found = writers.find(reg);
    return found == writers.end() ? 0 : found->second;
  }

  /* The allocator relies on REG_EQUAL notes. */
  bool note_reads(const effects &noted, unsigned writer) const {
    df_ref ref = nullptr;
    FOR_EACH_INSN_EQ_USE(ref, noted.insn) {
      if (writers_of(DF_REF_REGNO(ref)) & single_bit(writer))
        return true;
    }
    return false;
  }

  /* The oracle takes a register to hold one value in both addresses. */
  bool shares_changed_register(const_rtx a, const_rtx b, uint64_t between) const {
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX(part, array, XEXP(a, 0), NONCONST) {
      if (REG_P(*part) && writers_of(REGNO(*part)) & between &&
          reg_overlap_mentioned_p(*part, XEXP(b, 0)))
        return true;
    }
    return false;
  }

  bool memory_orders(unsigned first, unsigned second) const {
    const effects &a = all[first];
    const effects &b = all[second];
    const uint64_t between = low_mask(second) & ~low_mask(first);
    const auto any = [&](const auto &earlier, const auto &later, auto depends) {
      for (const_rtx x : earlier)
        for (const_rtx y : later)
          if (depends(x, shares_changed_register(x, y, between) ? without_address(y) : y))
            return true;
      return false;
    };
    const auto true_dependent = [](const_rtx store, const_rtx load) {
      return true_dependence(store, VOIDmode, load);
    };
    return (volatile_refs_p(PATTERN(a.insn)) && volatile_refs_p(PATTERN(b.insn))) ||
           any(a.stores, b.loads, true_dependent) || any(a.loads, b.stores, anti_dependence) ||
           any(a.stores, b.stores, output_dependence);
  }

  std::vector<effects> all;
  std::map<unsigned, uint64_t> writers; /* Of each register. */
  HARD_REG_SET frame_scratch = {};
};

} // namespace

bool is_barrier(rtx_insn *insn) {
  const_rtx pattern = PATTERN(insn);
  if (!NONJUMP_INSN_P(insn) || volatile_insn_p(pattern) || insn_could_throw_p(insn))
    return true;
  /* GCC's plain nops fill a dispatch group, by count. */
  if (GET_CODE(pattern) == USE || GET_CODE(pattern) == CLOBBER || INSN_CODE(insn) == CODE_FOR_nop)
    return true;
  if (asm_noperands(pattern) >= 0)
    return !is_own_asm(insn);
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX(part, array, pattern, NONCONST) {
    if (*part && GET_CODE(*part) == TRAP_IF)
      return true;
  }
  return false;
}

std::vector<uint64_t> find_orderings(const std::vector<rtx_insn *> &insns) {
  const orderer orderer(insns);
  std::vector<uint64_t> after(insns.size());
  for (unsigned second = 1; second < insns.size(); second++)
    for (unsigned first = second; first-- > 0;)
      if (!(after[second] & single_bit(first)) && orderer.must_precede(first, second))
        after[second] |= single_bit(first) | after[first];
  return after;
}
