/* Copies the current function's blocks, edges and insns into a graph. */
#include "gcc/lifted.h"

#include "cgraph.h"

/* Code that is thought never to run still counts for something. */
static const double LEAST_FREQUENCY = 1e-3;

void bind_insn(lifted_function &function, insn *lifted, rtx_insn *rtl) {
  const unsigned uid = INSN_UID(rtl);
  if (uid >= function.insn_of.length())
    function.insn_of.safe_grow_cleared(get_max_uid());
  function.insn_of[uid] = lifted;
  lifted->origin = rtl;
  lifted->pattern = INSN_P(rtl) ? INSN_CODE(rtl) : -1;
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
  plain->operators = 0;
  for (const effect &one : make_array_slice(plain->effects, plain->effect_count))
    plain->operators |= one.value ? single_bit(one.value->code) : 0;
  return true;
}

static insn *lift_insn(lifted_function &function, rtx_insn *rtl) {
  insn *lifted = may_be_plain(rtl) ? lift_pattern(function, PATTERN(rtl)) : nullptr;
  if (!lifted || !cut_to_pseudos(function.graph, lifted))
    lifted = lift_opaque(function, rtl);
  bind_insn(function, lifted, rtl);
  if (epilogue_completed && prologue_epilogue_contains(rtl))
    lifted->traits |= TRAIT_FRAME_CODE;
  if (lifted->opaque)
    add_spill_slots(function, lifted);
  if (CALL_P(rtl))
    note_call_extensions(function, lifted);
  return lifted;
}

static block *add_block(lifted_function &function, basic_block origin) {
  const profile_count calls = ENTRY_BLOCK_PTR_FOR_FN(cfun)->count;
  const bool for_size = optimize_bb_for_size_p(origin);
  const bool all_for_size = for_size && optimize_function_for_size_p(cfun);
  const double frequency = all_for_size ? 1 : origin->count.to_sreal_scale(calls).to_double();
  block *added = graph_add_block(function.graph, MAX(frequency, LEAST_FREQUENCY));
  added->for_size = for_size;
  added->origin = origin;
  return added;
}

static insn *boundary_insn(lifted_function &function, df_ref refs, uint64_t clobbers) {
  insn *boundary = insn_create_opaque(function.graph);
  boundary->traits = TRAIT_BARRIER | TRAIT_VOLATILE | TRAIT_FIXED_NAMES;
  boundary->call_clobbers = clobbers;
  for (; refs; refs = DF_REF_NEXT_LOC(refs))
    (DF_REF_REG_DEF_P(refs) ? insn_add_write : insn_add_read)(
        function.graph, boundary, lift_register(function, DF_REF_REGNO(refs)));
  return boundary;
}

/* It stands for the caller, or for the unwinder. */
static insn *leading_insn(lifted_function &function, basic_block origin) {
  if (origin->index == EXIT_BLOCK) {
    insn *exit = boundary_insn(function, df_get_artificial_uses(EXIT_BLOCK), 0);
    exit->ends_block = true;
    const uint64_t preserved =
        function.graph->general_registers & ~function.graph->scratch_registers;
    for (uint64_t rest = epilogue_completed ? preserved : 0; rest; rest &= rest - 1)
      insn_add_read(function.graph, exit, trailing_zeros(rest));
    return exit;
  }
  if (origin->index != ENTRY_BLOCK) {
    /* The unwinder enters a handler by returning to it, and z's r14 otherwise counts as preserved.
     */
    const reg_id return_address = lift_register(function, REGNO(INCOMING_RETURN_ADDR_RTX));
    return boundary_insn(function, df_get_artificial_defs(origin->index),
                         function.graph->scratch_registers | single_bit(return_address));
  }
  insn *entry = boundary_insn(function, nullptr, UINT64_MAX);
  note_extended_arguments(function, entry);
  return entry;
}

/* Gives the last of its parts. */
static block *lift_block(lifted_function &function, basic_block origin) {
  block *first = add_block(function, origin);
  function.block_of[origin->index] = first;
  if (origin->index < NUM_FIXED_BLOCKS || bb_has_eh_pred(origin))
    block_insert(first, nullptr, leading_insn(function, origin));
  if (origin->index < NUM_FIXED_BLOCKS)
    return first;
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
  return last;
}

static edge_kind kind_of(const_edge origin, const block *from) {
  if (origin->flags & EDGE_COMPLEX)
    return EDGE_IRREGULAR;
  if (!from->last || !insn_has_effect(from->last, EFFECT_BRANCH))
    return EDGE_PLAIN;
  return origin->flags & EDGE_FALLTHRU ? EDGE_NOT_TAKEN : EDGE_TAKEN;
}

double probability_of(const_edge leaving) {
  return leaving->probability.initialized_p()
             ? double(leaving->probability.to_reg_br_prob_base()) / REG_BR_PROB_BASE
             : 1.0 / EDGE_COUNT(leaving->src->succs);
}

static void lift_edges(lifted_function &function, basic_block origin, block *from) {
  for (edge leaving : origin->succs) {
    flow_edge *added = graph_add_edge(function.graph, from, function.block_of[leaving->dest->index],
                                      kind_of(leaving, from));
    if (!from->for_size || !optimize_function_for_size_p(cfun))
      added->frequency *= probability_of(leaving);
  }
}

/* Each computed jump may go to every label. One block between them keeps the edges few. */
static block *dispatch_block(lifted_function &function) {
  block *dispatch = graph_add_block(function.graph, LEAST_FREQUENCY);
  auto_bitmap labels;
  basic_block origin = nullptr;
  FOR_EACH_BB_FN(origin, cfun) {
    if (!computed_jump_p(BB_END(origin)))
      continue;
    for (edge leaving : origin->succs)
      if (bitmap_set_bit(labels, leaving->dest->index))
        graph_add_edge(function.graph, dispatch, function.block_of[leaving->dest->index],
                       EDGE_IRREGULAR);
  }
  return dispatch;
}

/* Control can come back into the first three with registers that no edge accounts for. The linker
 * reads the check of a split stack insn by insn. */
bool can_be_lifted() {
  return !cfun->calls_setjmp && !cfun->has_nonlocal_label && !crtl->calls_eh_return &&
         !(flag_split_stack && reload_completed) && !family_restricts_code();
}

void lift_function(lifted_function &function, arena *memory) {
  graph *lifted = graph_create(memory, reload_completed ? STAGE_LATE : STAGE_EARLY, BITS_PER_WORD);
  function.graph = lifted;
  function.fingerprint = reload_completed ? fingerprint_lifted : nullptr;
  lifted->flag_modes = family_flag_modes().begin();
  lifted->flag_mode_count = family_flag_modes().size();
  /* Until the blocks are laid out, any edge may fall through. */
  lifted->may_change_edges = current_ir_type() == IR_RTL_CFGLAYOUT;
  lifted->expands_loads = flag_avoid_store_forwarding;
  lifted->is_big_endian = BYTES_BIG_ENDIAN;
  lifted->awaits_prologue = reload_completed && !epilogue_completed;
  lifted->saves_separately =
      flag_shrink_wrap_separate && targetm.shrink_wrap.get_separate_components;
  lifted->is_hot = cgraph_node::get(current_function_decl)->frequency == NODE_FREQUENCY_HOT;
  family_describe(lifted);
  lift_hard_registers(function);
  lift_spill_slots(function);

  function.block_of.safe_grow_cleared(last_basic_block_for_fn(cfun));
  block **last_parts = function.last_part_of =
      ARENA_NEW(memory, block *, last_basic_block_for_fn(cfun));
  basic_block origin = nullptr;
  FOR_ALL_BB_FN(origin, cfun) { last_parts[origin->index] = lift_block(function, origin); }
  block *dispatch = nullptr;
  FOR_ALL_BB_FN(origin, cfun) {
    if (origin->index < NUM_FIXED_BLOCKS || !computed_jump_p(BB_END(origin))) {
      lift_edges(function, origin, last_parts[origin->index]);
      continue;
    }
    dispatch = dispatch ? dispatch : dispatch_block(function);
    graph_add_edge(lifted, last_parts[origin->index], dispatch, EDGE_IRREGULAR);
  }
  graph_order_blocks(lifted);
  function.lifted_count = lifted->insn_count;
}
