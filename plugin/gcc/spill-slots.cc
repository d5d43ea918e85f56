/* Finds the spill slots that can be followed like registers: those of at most a word, which every
 * access names by a constant offset from the frame's base. Their addresses go nowhere else. An
 * integer of two words has two slots.
 *
 * The allocator marks its accesses, and later splits may drop the marks. So slots are found
 * straight after allocation, and each lifting then gives up on those that it sees reached in
 * another way. */
#include "gcc/lifted.h"
#include "gcc/session.h"

namespace {

/* Ids stay within the scheduler's tables, and liveness within its budget for each block. */
unsigned slot_limit() { return MIN(256, 24 + 16384 / n_basic_blocks_for_fn(cfun)); }

struct extent {
  HOST_WIDE_INT start, end;
  bool overlaps(const extent &other) const { return start < other.end && other.start < end; }
  bool contains(const extent &other) const { return start <= other.start && other.end <= end; }
};

struct spill_slot : extent {
  bool is_private;
  reg_id reg;
};

/* Of the current function. They are disjoint and sorted, by offset from the base. */
std::vector<spill_slot> slots;
HOST_WIDE_INT base_from_mark; /* What turns the offset in a mark into that. */

unsigned frame_base() {
  return frame_pointer_needed ? HARD_FRAME_POINTER_REGNUM : STACK_POINTER_REGNUM;
}

bool is_marked(const_rtx mem) {
  return MEM_EXPR(mem) && MEM_EXPR(mem) == get_spill_slot_decl(false);
}

/* A block that has no size of its own is `length` bytes long. */
extent extent_at(const_rtx mem, HOST_WIDE_INT start, HOST_WIDE_INT length = 0) {
  if (GET_MODE(mem) != BLKmode)
    return {start, start + GET_MODE_SIZE(GET_MODE(mem)).to_constant()};
  return {start, start + (MEM_SIZE_KNOWN_P(mem) ? MEM_SIZE(mem).to_constant() : length)};
}

/* Empty unless the address is an offset from the base. */
extent direct_extent(const_rtx mem, HOST_WIDE_INT length = 0) {
  poly_int64 offset = 0;
  const_rtx base = strip_offset(XEXP(mem, 0), &offset);
  return REG_P(base) && REGNO(base) == frame_base() ? extent_at(mem, offset.to_constant(), length)
                                                    : extent{0, 0};
}

/* Everything, if the mark does not say. */
extent marked_extent(const_rtx mem) {
  const extent found = MEM_OFFSET_KNOWN_P(mem)
                           ? extent_at(mem, MEM_OFFSET(mem).to_constant() + base_from_mark)
                           : extent{0, 0};
  return found.start < found.end ? found : extent{HOST_WIDE_INT_MIN / 2, HOST_WIDE_INT_MAX / 2};
}

template <typename visitor> void for_each_access(visitor visit) {
  subrtx_iterator::array_type array;
  for (const rtx_insn *rtl = get_insns(); rtl; rtl = NEXT_INSN(rtl)) {
    if (!NONDEBUG_INSN_P(rtl))
      continue;
    FOR_EACH_SUBRTX(part, array, PATTERN(rtl), NONCONST) {
      if (*part && MEM_P(*part))
        visit(*part, rtl);
    }
  }
}

template <typename visitor> void for_each_slot_in(const extent &bytes, visitor visit) {
  auto slot = std::partition_point(slots.begin(), slots.end(),
                                   [&](const spill_slot &each) { return each.end <= bytes.start; });
  for (; bytes.start < bytes.end && slot != slots.end() && slot->overlaps(bytes); ++slot)
    visit(*slot);
}

/* z's peepholes join operations on adjacent blocks. The joint MEMs have neither mark nor size, and
 * only the insn tells its length. */
HOST_WIDE_INT stated_length(const rtx_insn *rtl) {
  const_rtx pattern = PATTERN(rtl);
  const_rtx use =
      GET_CODE(pattern) == PARALLEL && XVECLEN(pattern, 0) > 1 ? XVECEXP(pattern, 0, 1) : pattern;
  return GET_CODE(use) == USE && CONST_INT_P(XEXP(use, 0)) ? INTVAL(XEXP(use, 0)) : 0;
}

void give_up_on_strays() {
  for_each_access([](const_rtx mem, const rtx_insn *rtl) {
    const extent direct = direct_extent(mem, stated_length(rtl));
    const extent marked = is_marked(mem) ? marked_extent(mem) : extent{0, 0};
    const bool is_plain = direct.start == marked.start && direct.end == marked.end &&
                          !MEM_VOLATILE_P(mem) && !CALL_P(rtl);
    for (const extent &bytes : {direct, marked})
      for_each_slot_in(bytes, [&](spill_slot &slot) {
        slot.is_private &= is_plain && (slot.contains(bytes) || bytes.contains(slot));
      });
  });
}

} // namespace

void find_spill_slots(const pass_context &) {
  slots.clear();
  if (!get_spill_slot_decl(false) || known_eq(get_frame_size(), 0))
    return;
  std::vector<const_rtx> spills;
  for_each_access([&](const_rtx mem, const rtx_insn *) {
    if (!is_marked(mem))
      return;
    spills.push_back(mem);
    if (const extent direct = direct_extent(mem);
        direct.start < direct.end && MEM_OFFSET_KNOWN_P(mem))
      base_from_mark = direct.start - MEM_OFFSET(mem).to_constant();
  });
  std::multimap<HOST_WIDE_INT, HOST_WIDE_INT> sorted;
  for (const_rtx mem : spills) {
    extent bytes = marked_extent(mem);
    if (is_two_words(GET_MODE(mem)) && MEM_OFFSET_KNOWN_P(mem)) {
      sorted.emplace(bytes.start, bytes.start + UNITS_PER_WORD);
      bytes.start += UNITS_PER_WORD;
    }
    sorted.emplace(bytes.start, bytes.end);
  }
  for (const auto &[start, end] : sorted) {
    if (slots.empty() || slots.back().end <= start)
      slots.push_back({{start, end}, true, NO_REGISTER});
    slots.back().end = MAX(slots.back().end, end);
  }
  give_up_on_strays();
}

void lift_spill_slots(lifted_function &function) {
  if (!reload_completed)
    slots.clear();
  if (!slots.empty())
    give_up_on_strays();
  unsigned count = 0;
  for (spill_slot &slot : slots) {
    const HOST_WIDE_INT bytes = slot.end - slot.start;
    slot.reg = NO_REGISTER;
    if (!slot.is_private || bytes > UNITS_PER_WORD || !pow2p_hwi(bytes) || count++ >= slot_limit())
      continue;
    slot.reg = graph_add_register(function.graph, REGISTER_SLOT, bytes * BITS_PER_UNIT);
    rebind_register(function, slot.reg, INVALID_REGNUM);
  }
}

slot_access spill_slot_under(const_rtx mem) {
  slot_access found = {NO_REGISTER, false};
  const extent bytes = slots.empty() ? extent{0, 0} : direct_extent(mem);
  for_each_slot_in(bytes, [&](const spill_slot &slot) {
    if (slot.reg != NO_REGISTER)
      found = {slot.reg, slot.contains(bytes) && (BYTES_BIG_ENDIAN ? bytes.end == slot.end
                                                                   : bytes.start == slot.start)};
  });
  return found;
}

void add_spill_slots(lifted_function &function, insn *opaque) {
  graph *lifted = function.graph;
  for (const struct access &each : make_array_slice(opaque->accesses, opaque->access_count)) {
    const_rtx mem = static_cast<const_rtx>(each.origin), pattern = PATTERN(rtl_of(opaque));
    const bool is_spill =
        GET_CODE(pattern) == SET && SET_DEST(pattern) == mem && REG_P(SET_SRC(pattern));
    const extent bytes = slots.empty() ? extent{0, 0} : direct_extent(mem);
    for_each_slot_in(bytes, [&](const spill_slot &slot) {
      if (slot.reg != NO_REGISTER && !(is_spill && each.bytes && bytes.contains(slot)))
        insn_add_read(lifted, opaque, slot.reg);
      if (slot.reg != NO_REGISTER && each.stores)
        insn_add_write(lifted, opaque, slot.reg);
    });
  }
  /* A frame pointer outlives its frame in the epilogue, where a signal may overwrite the slots. */
  const bool frees_frame =
      opaque->traits & TRAIT_FRAME_CODE && insn_writes(opaque, lifted->stack_pointer);
  if (slots.empty() || !(frees_frame || insn_writes(opaque, lift_register(function, frame_base()))))
    return;
  opaque->traits |= TRAIT_MOVES_FRAME;
  for (const spill_slot &slot : slots)
    if (slot.reg != NO_REGISTER)
      insn_add_write(lifted, opaque, slot.reg);
}
