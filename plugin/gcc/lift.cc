/* Copies the current function's blocks, edges and insns into a graph. */
#include "gcc/lifted.h"

/* Code that is thought never to run still counts for something. */
static const double LEAST_FREQUENCY = 1e-3;

void bind_insn(lifted_function &function, insn *lifted, rtx_insn *rtl) {
  const unsigned uid = INSN_UID(rtl);
  if (uid >= function.insn_of.length())
    function.insn_of.safe_grow_cleared(get_max_uid());
  function.insn_of[uid] = lifted;
  lifted->origin = rtl;
}

insn *lifted_insn(const lifted_function &function, const rtx_insn *rtl) {
  const unsigned uid = INSN_UID(rtl);
  return uid < function.insn_of.length() ? function.insn_of[uid] : nullptr;
}

/* Any other note ties the insn to the frame, to exceptions or to a label. */
static bool has_only_plain_notes(const rtx_insn *rtl) {
  for (rtx note = REG_NOTES(rtl); note; note = XEXP(note, 1)) {
    const reg_note kind = REG_NOTE_KIND(note);
    if (kind != REG_DEAD && kind != REG_UNUSED && kind != REG_EQUAL && kind != REG_EQUIV &&
        kind != REG_INC && kind != REG_BR_PROB && kind != REG_BR_PRED && kind != REG_NOALIAS &&
        kind != REG_NONNEG)
      return false;
  }
  return true;
}

static bool may_be_plain(rtx_insn *rtl) {
  if (CALL_P(rtl) || RTX_FRAME_RELATED_P(rtl) || !has_only_plain_notes(rtl) ||
      insn_could_throw_p(rtl))
    return false;
  return !JUMP_P(rtl) || (!CROSSING_JUMP_P(rtl) && EDGE_COUNT(BLOCK_FOR_INSN(rtl)->succs) == 2);
}

static void add_read(lifted_function &function, insn *lifted, unsigned regno) {
  const reg_id reg = lift_register(function, regno);
  if (reg != NO_REGISTER)
    insn_add_read(function.graph, lifted, reg);
}

static void add_write(lifted_function &function, insn *lifted, unsigned regno) {
  const reg_id reg = lift_register(function, regno);
  if (reg != NO_REGISTER)
    insn_add_write(function.graph, lifted, reg);
}

/* A register that the insn may leave as it was, in whole or in part, counts as read too. */
static insn *lift_opaque(lifted_function &function, rtx_insn *rtl) {
  insn *lifted = insn_create_opaque(function.graph);
  lifted->is_call = CALL_P(rtl);
  lifted->ends_block = control_flow_insn_p(rtl);
  const bool may_stop_short = !CALL_P(rtl) && insn_could_throw_p(rtl);
  const function_abi callee = CALL_P(rtl) ? insn_callee_abi(rtl) : function_abi(*crtl->abi);
  df_ref ref = nullptr;
  FOR_EACH_INSN_USE(ref, rtl) { add_read(function, lifted, DF_REF_REGNO(ref)); }
  FOR_EACH_INSN_DEF(ref, rtl) {
    const unsigned regno = DF_REF_REGNO(ref);
    const reg_id reg = lift_register(function, regno);
    if (reg == NO_REGISTER)
      continue;
    const bool by_callee = DF_REF_FLAGS_IS_SET(ref, DF_REF_MAY_CLOBBER);
    if (may_stop_short || DF_REF_FLAGS_IS_SET(ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL) ||
        (by_callee && !callee.clobbers_full_reg_p(regno)))
      insn_add_read(function.graph, lifted, reg);
    if (by_callee && register_is_hard(reg))
      lifted->call_clobbers |= single_bit(reg);
    else
      insn_add_write(function.graph, lifted, reg);
  }
  return lifted;
}

/* GCC may set a pseudo through a wider subreg, and the bits above the pseudo are then lost. In the
 * graph such a set would mean that the pseudo holds them, so it becomes a truncation. False if that
 * cannot say it. */
static bool cut_to_pseudos(const graph *lifted, insn *plain) {
  for (effect &one : make_array_slice(plain->effects, plain->effect_count)) {
    const unsigned held = one.kind == EFFECT_SET ? lifted->registers[one.target->reg].width : 64;
    if (one.target->width <= held)
      continue;
    if (one.implied || one.value->code == EXPR_INSERT)
      return false;
    one.target = expr_reg(lifted->arena, held, one.target->reg);
    one.value = expr_unary(lifted->arena, EXPR_TRUNCATE, held, one.value);
  }
  return true;
}

static insn *lift_insn(lifted_function &function, rtx_insn *rtl) {
  insn *lifted = may_be_plain(rtl) ? lift_pattern(function, PATTERN(rtl)) : nullptr;
  if (!lifted || !cut_to_pseudos(function.graph, lifted))
    lifted = lift_opaque(function, rtl);
  bind_insn(function, lifted, rtl);
  if (CALL_P(rtl))
    note_extended_result(function, lifted);
  return lifted;
}

static block *add_block(lifted_function &function, basic_block origin) {
  const profile_count calls = ENTRY_BLOCK_PTR_FOR_FN(cfun)->count;
  const bool all_for_size = optimize_function_for_size_p(cfun);
  const double frequency = all_for_size ? 1 : origin->count.to_sreal_scale(calls).to_double();
  block *added = graph_add_block(function.graph, MAX(frequency, LEAST_FREQUENCY));
  added->for_size = all_for_size || optimize_bb_for_size_p(origin);
  added->origin = origin;
  return added;
}

static insn *entry_insn(lifted_function &function) {
  insn *entry = insn_create_opaque(function.graph);
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    add_write(function, entry, regno);
  note_extended_arguments(function, entry);
  return entry;
}

static insn *exit_insn(lifted_function &function) {
  insn *exit = insn_create_opaque(function.graph);
  df_ref ref = nullptr;
  FOR_EACH_ARTIFICIAL_USE(ref, EXIT_BLOCK) { add_read(function, exit, DF_REF_REGNO(ref)); }
  exit->ends_block = true;
  return exit;
}

/* Stands for the unwinder. */
static insn *landing_insn(lifted_function &function, basic_block pad) {
  insn *landing = insn_create_opaque(function.graph);
  landing->call_clobbers = function.graph->scratch_registers;
  df_ref ref = nullptr;
  FOR_EACH_ARTIFICIAL_DEF(ref, pad->index) { add_write(function, landing, DF_REF_REGNO(ref)); }
  return landing;
}

/* The first and the last of the graph's blocks for one of GCC's. */
struct block_span {
  block *first, *last;
};

static block_span lift_block(lifted_function &function, basic_block origin) {
  block *first = add_block(function, origin);
  if (origin->index == ENTRY_BLOCK || origin->index == EXIT_BLOCK) {
    block_insert(first, nullptr,
                 origin->index == ENTRY_BLOCK ? entry_insn(function) : exit_insn(function));
    return {first, first};
  }
  if (bb_has_eh_pred(origin))
    block_insert(first, nullptr, landing_insn(function, origin));
  block *last = first;
  unsigned length = 0;
  rtx_insn *rtl = nullptr;
  FOR_BB_INSNS(origin, rtl) {
    if (!NONDEBUG_INSN_P(rtl))
      continue;
    if (length++ == BLOCK_LENGTH_LIMIT) {
      block *next = add_block(function, origin);
      graph_add_edge(function.graph, last, next, EDGE_PLAIN);
      last = next;
      length = 1;
    }
    block_insert(last, nullptr, lift_insn(function, rtl));
  }
  return {first, last};
}

static edge_kind kind_of(const_edge origin, const block *from) {
  if (origin->flags & EDGE_COMPLEX)
    return EDGE_IRREGULAR;
  if (!from->last || !insn_has_effect(from->last, EFFECT_BRANCH))
    return EDGE_PLAIN;
  return origin->flags & EDGE_FALLTHRU ? EDGE_NOT_TAKEN : EDGE_TAKEN;
}

void lift_function(lifted_function &function, arena *memory, stage when) {
  function.graph = graph_create(memory, when, BITS_PER_WORD);
  function.graph->keeps_upper_bits = strcmp(family_isa(), "z") == 0;
  function.graph->flag_modes = family_flag_modes().begin();
  function.graph->flag_mode_count = family_flag_modes().size();
  lift_hard_registers(function);

  block_span *spans = ARENA_NEW(memory, block_span, last_basic_block_for_fn(cfun));
  basic_block origin = nullptr;
  FOR_ALL_BB_FN(origin, cfun) { spans[origin->index] = lift_block(function, origin); }
  FOR_ALL_BB_FN(origin, cfun) {
    block *from = spans[origin->index].last;
    for (edge leaving : origin->succs) {
      flow_edge *added = graph_add_edge(function.graph, from, spans[leaving->dest->index].first,
                                        kind_of(leaving, from));
      if (leaving->probability.initialized_p() && !optimize_function_for_size_p(cfun))
        added->frequency *= double(leaving->probability.to_reg_br_prob_base()) / REG_BR_PROB_BASE;
    }
  }
  graph_order_blocks(function.graph);
}
