/* What an insn that is not understood reads and writes, and what keeps it in its place. */
#include "gcc/lifted.h"

/* A register that the insn may leave as it was, in whole or in part, counts as read too. So does a
 * fixed one, which may be read at any time: its writes then form a chain. */
static void lift_registers(lifted_function &function, insn *lifted, rtx_insn *rtl) {
  const bool may_stop_short = !CALL_P(rtl) && insn_could_throw_p(rtl);
  const function_abi callee = CALL_P(rtl) ? insn_callee_abi(rtl) : function_abi(*crtl->abi);
  df_ref ref = nullptr;
  FOR_EACH_INSN_USE(ref, rtl) {
    insn_add_read(function.graph, lifted, lift_register(function, DF_REF_REGNO(ref)));
  }
  FOR_EACH_INSN_DEF(ref, rtl) {
    const unsigned regno = DF_REF_REGNO(ref);
    const bool by_callee = DF_REF_FLAGS_IS_SET(ref, DF_REF_MAY_CLOBBER);
    if (by_callee && !(regno < function.register_of.length() && function.register_of[regno]) &&
        !df_regs_ever_live_p(regno))
      continue;
    const reg_id reg = lift_register(function, regno);
    const bool is_fixed = function.graph->registers[reg].kind == REGISTER_FIXED;
    const bool may_keep = DF_REF_FLAGS_IS_SET(ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL) ||
                          (by_callee ? !callee.clobbers_full_reg_p(regno) : is_fixed) ||
                          (may_stop_short && !DF_REF_FLAGS_IS_SET(ref, DF_REF_MUST_CLOBBER));
    if (may_keep)
      insn_add_read(function.graph, lifted, reg);
    if (by_callee && register_is_hard(reg))
      lifted->call_clobbers |= single_bit(reg);
    else
      insn_add_write(function.graph, lifted, reg);
    lifted->traits |= is_fixed ? TRAIT_STAYS_IN_BLOCK : 0;
    lifted->traits |= regno == STACK_POINTER_REGNUM ? TRAIT_FENCES_MEMORY : 0;
  }
}

/* An address that is masked, or a MEM under a field, touches other bytes than its mode says. */
static void lift_access(lifted_function &function, insn *lifted, rtx mem, bool is_exact) {
  poly_int64 offset = 0;
  const_rtx base = strip_offset(XEXP(mem, 0), &offset);
  const bool is_sized = is_exact && GET_CODE(base) != AND;
  ARENA_APPEND(function.graph->arena, lifted->accesses, lifted->access_count) = {
      false,
      is_sized ? GET_MODE_SIZE(GET_MODE(mem)).to_constant() : 0U,
      REG_P(base) ? lift_register(function, REGNO(base)) : NO_REGISTER,
      NO_REGISTER,
      offset.to_constant(),
      mem};
  lifted->traits |= TRAIT_LOADS | (MEM_VOLATILE_P(mem) ? TRAIT_VOLATILE : 0);
}

static void note_store(rtx destination, const_rtx, void *data) {
  insn *lifted = static_cast<insn *>(data);
  for (struct access &each : make_array_slice(lifted->accesses, lifted->access_count))
    each.stores |= each.origin == destination;
  lifted->traits |= MEM_P(destination) ? TRAIT_STORES : 0;
}

static void lift_parts(lifted_function &function, insn *lifted, rtx pattern) {
  bool has_field = false;
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR(part, array, pattern, NONCONST) {
    const rtx_code code = *part ? GET_CODE(*part) : UNKNOWN;
    has_field |= code == ZERO_EXTRACT || code == SIGN_EXTRACT;
    if (code == MEM)
      lift_access(function, lifted, *part, !has_field);
    if (code == REG && REG_NREGS(*part) > 1)
      lifted->traits |= TRAIT_FIXED_NAMES;
    if (code == TRAP_IF || code == COND_EXEC || code == ASM_OPERANDS)
      lifted->traits |= TRAIT_BARRIER | TRAIT_VOLATILE | TRAIT_FIXED_NAMES;
    /* These may set sticky flags that RTL does not show. */
    if (code == UNSPEC || (*part && FLOAT_MODE_P(GET_MODE(*part))))
      lifted->traits |= TRAIT_STAYS_IN_BLOCK;
  }
  note_pattern_stores(pattern, note_store, lifted);
}

/* A pattern must work on whatever the allocator leaves above a narrow operand. An asm need not. */
static void find_word_reads(lifted_function &function, insn *lifted, rtx_insn *rtl) {
  uint64_t narrow = 0, whole = 0;
  df_ref ref = nullptr;
  FOR_EACH_INSN_USE(ref, rtl) {
    const reg_id reg = lift_register(function, DF_REF_REGNO(ref));
    const machine_mode mode = DF_REF_LOC(ref) ? GET_MODE(*DF_REF_LOC(ref)) : E_VOIDmode;
    const bool is_narrow = function.graph->registers[reg].kind == REGISTER_GENERAL &&
                           SCALAR_INT_MODE_P(mode) && GET_MODE_UNIT_BITSIZE(mode) <= 32 &&
                           !DF_REF_FLAGS_IS_SET(ref, DF_REF_READ_WRITE);
    (is_narrow ? narrow : whole) |=
        single_bit(register_index(lifted->reads, lifted->read_count, reg));
  }
  lifted->word_reads = narrow & ~whole;
}

insn *lift_opaque(lifted_function &function, rtx_insn *rtl) {
  insn *lifted = insn_create_opaque(function.graph);
  rtx pattern = PATTERN(rtl);
  lifted->is_call = CALL_P(rtl);
  lifted->ends_block = control_flow_insn_p(rtl);
  lift_registers(function, lifted, rtl);
  /* GCC's plain nops fill a dispatch group, by count. */
  if (!NONJUMP_INSN_P(rtl) || volatile_insn_p(pattern) || insn_could_throw_p(rtl) ||
      GET_CODE(pattern) == USE || GET_CODE(pattern) == CLOBBER || INSN_CODE(rtl) == CODE_FOR_nop)
    lifted->traits |= TRAIT_BARRIER | TRAIT_VOLATILE | TRAIT_FIXED_NAMES;
  if (!CALL_P(rtl))
    lift_parts(function, lifted, pattern);
  if (reload_completed && !(lifted->traits & TRAIT_BARRIER))
    find_word_reads(function, lifted, rtl);
  /* An insn that does nothing was put there to keep a load apart from a store. */
  lifted->traits |= GET_CODE(pattern) == UNSPEC ? TRAIT_FENCES_MEMORY : 0;
  lifted->traits |= RTX_FRAME_RELATED_P(rtl) ? TRAIT_FRAME_RELATED | TRAIT_FIXED_NAMES : 0;
  lifted->traits |= lifted->access_count || may_trap_or_fault_p(pattern) ? TRAIT_MAY_TRAP : 0;
  return lifted;
}

/* The oracle's view of addresses is a guess that edits make stale, so it is shown two that tell it
 * nothing, and that it cannot take for the same. */
bool accesses_may_alias(host *, const struct access *earlier, const struct access *later) {
  const auto copy = [](const struct access *one, void *room) {
    return static_cast<rtx>(memcpy(room, one->origin, RTX_CODE_SIZE(MEM)));
  };
  rtx first = copy(earlier, alloca(RTX_CODE_SIZE(MEM)));
  rtx second = copy(later, alloca(RTX_CODE_SIZE(MEM)));
  XEXP(first, 0) = pc_rtx;
  XEXP(second, 0) = ret_rtx;
  if (!earlier->stores)
    return anti_dependence(first, second);
  return later->stores ? output_dependence(first, second)
                       : true_dependence(first, VOIDmode, second);
}
