/* Notes, promotion flags and debug bindings speak of the function as it was lifted. A note that
 * reads changed bits is dropped. A binding that does is given a debug temporary instead, which
 * computes the old value where the old insn stood; GCC then finds that value wherever it still is.
 */
#include "gcc/operators.h"

extern "C" {
#include "analysis/facts.h"
#include "edit/old-values.h"
}

namespace {

/* How many old insns deep one binding's value is followed. */
constexpr unsigned DEPTH_LIMIT = 8;

uint64_t bits_read(const_rtx x) {
  return low_mask(SCALAR_INT_MODE_P(GET_MODE(x)) ? GET_MODE_UNIT_BITSIZE(GET_MODE(x)) : 64);
}

rtx register_under(rtx x) {
  rtx inner = SUBREG_P(x) && subreg_lowpart_p(x) ? SUBREG_REG(x) : x;
  return REG_P(inner) ? inner : NULL_RTX;
}

/* The spill slot whose low part is `x`, as an integer; or NO_REGISTER. */
reg_id low_slot(const_rtx x) {
  const bool is_low = MEM_P(x) && SCALAR_INT_MODE_P(GET_MODE(x)) && spill_slot_under(x).is_low_part;
  return is_low ? spill_slot_under(x).slot : NO_REGISTER;
}

/* A copy in which an address that updates its base is just the address. */
rtx without_updates(rtx x) {
  return simplify_replace_fn_rtx(
      copy_rtx(x), NULL_RTX,
      [](rtx part, const_rtx, void *) {
        if (!MEM_P(part) || GET_RTX_CLASS(GET_CODE(XEXP(part, 0))) != RTX_AUTOINC)
          return NULL_RTX;
        rtx update = XEXP(part, 0);
        const int step =
            GET_MODE_UNIT_SIZE(GET_MODE(part)) * (GET_CODE(update) == PRE_DEC ? -1 : 1);
        return replace_equiv_address_nv(part, GET_CODE(update) == PRE_MODIFY
                                                  ? XEXP(update, 1)
                                                  : plus_constant(Pmode, XEXP(update, 0), step));
      },
      nullptr);
}

class repairer {
public:
  repairer(lifted_function &function, const lineage *history)
      : function(function), values(old_values_create(function.graph, history)) {}

  void run() {
    for_each_insn([&](const block *first, rtx_insn *rtl) {
      if (const insn *lifted = rtl ? lifted_insn(function, rtl) : nullptr)
        old_values_append(values, first, lifted);
    });
    old_values_solve(values);
    for_each_insn([&](const block *first, rtx_insn *rtl) {
      if (!rtl)
        old_values_enter(values, first);
      else if (DEBUG_BIND_INSN_P(rtl))
        repair_binding(rtl);
      else if (const insn *lifted = lifted_insn(function, rtl))
        repair_insn(lifted);
    });
  }

private:
  lifted_function &function;
  old_values *values;

  /* Each block begins with a null. */
  template <typename visitor> void for_each_insn(visitor visit) {
    basic_block origin = nullptr;
    FOR_EACH_BB_FN(origin, cfun) {
      const block *first = function.block_of[origin->index];
      if (first->index >= function.graph->block_count)
        continue;
      visit(first, nullptr);
      rtx_insn *rtl = nullptr;
      FOR_BB_INSNS(origin, rtl) { visit(first, rtl); }
    }
  }

  /* In front of the old insn that gave `at`, or else at the cursor. */
  old_register state_of(const old_value *at, unsigned regno) {
    if (regno >= function.register_of.length() || !function.register_of[regno])
      return {};
    return state_of_location(at, function.register_of[regno] - 1);
  }

  old_register state_of_location(const old_value *at, reg_id reg) {
    if (!at)
      return old_register_here(values, reg);
    const unsigned index = register_index(at->insn->reads, at->insn->read_count, reg);
    return index < at->insn->read_count ? at->inputs[index]
                                        : old_register{UINT64_MAX, nullptr, 0, 0};
  }

  bool is_changed_memory(rtx x, const old_value *at) {
    const reg_id slot = MEM_P(x) ? spill_slot_under(x).slot : NO_REGISTER;
    if (slot != NO_REGISTER && GET_MODE(x) == TImode)
      return is_changed_memory(bytes_of(x, 0, 8), at) || is_changed_memory(bytes_of(x, 8, 8), at);
    if (slot != NO_REGISTER)
      return state_of_location(at, slot).changed &
             (spill_slot_under(x).is_low_part ? bits_read(x) : UINT64_MAX);
    const struct access load = {false, 0, NO_REGISTER, NO_REGISTER, 0, x};
    return MEM_P(x) && (at ? at->memory_changed : memory_changed_here(values, &function, &load));
  }

  bool reads_changed(rtx x, const old_value *at = nullptr) {
    subrtx_var_iterator::array_type array;
    FOR_EACH_SUBRTX_VAR(part, array, x, NONCONST) {
      if (is_changed_memory(*part, at))
        return true;
      const_rtx reg = register_under(*part);
      for (unsigned i = 0; reg && i < REG_NREGS(reg); i++)
        if (state_of(at, REGNO(reg) + i).changed & bits_read(*part))
          return true;
      if (reg)
        part.skip_subrtxes();
    }
    return false;
  }

  /* What the old insn gave the register, in terms of what can be had in front of it. */
  rtx old_source(const old_value *value, unsigned depth) {
    const rtx *saved = function.old_patterns.get(rtl_of(value->insn));
    rtx pattern = saved ? *saved : PATTERN(rtl_of(value->insn));
    for (int i = 0; i < (GET_CODE(pattern) == PARALLEL ? XVECLEN(pattern, 0) : 1); i++) {
      rtx set = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, i) : pattern;
      const_rtx target = GET_CODE(set) == SET ? register_under(SET_DEST(set)) : NULL_RTX;
      const bool sets_it =
          target ? REG_NREGS(target) == 1 && lift_register(function, REGNO(target)) == value->reg
                 : GET_CODE(set) == SET && low_slot(SET_DEST(set)) == value->reg;
      if (!sets_it)
        continue;
      rtx source = without_updates(SET_SRC(set));
      if (side_effects_p(source) || extract_asm_operands(pattern) ||
          !translate(&source, value, depth + 1))
        return NULL_RTX;
      /* An insn that stays may have overwritten its own input. */
      return bind(GET_MODE(SET_DEST(set)), source, PREV_INSN(rtl_of(value->insn)));
    }
    return NULL_RTX;
  }

  rtx bind(machine_mode mode, rtx source, rtx_insn *after) {
    rtx name = make_debug_expr_from_rtl(gen_raw_REG(mode, FIRST_PSEUDO_REGISTER));
    emit_debug_insn_after(gen_rtx_VAR_LOCATION(mode, DEBUG_EXPR_TREE_DECL(name),
                                               with_current_pseudos(function, source),
                                               VAR_INIT_STATUS_INITIALIZED),
                          after);
    return name;
  }

  static rtx low_part(rtx name, machine_mode mode) {
    if (!name || GET_MODE(name) == mode)
      return name;
    const bool narrows = SCALAR_INT_MODE_P(mode) && SCALAR_INT_MODE_P(GET_MODE(name)) &&
                         partial_subreg_p(mode, GET_MODE(name));
    return narrows ? gen_rtx_raw_SUBREG(mode, name, subreg_lowpart_offset(mode, GET_MODE(name)))
                   : NULL_RTX;
  }

  rtx name_of(old_value *value, rtx read, unsigned depth) {
    if (rtx known = low_part(static_cast<rtx>(value->stand_in), GET_MODE(read)))
      return known;
    rtx_insn *birth =
        value->insn ? rtl_of(value->insn) : bb_note(static_cast<basic_block>(value->block->origin));
    if (!(value->changed & bits_read(read)) && !control_flow_insn_p(birth))
      value->stand_in = bind(GET_MODE(read), read, birth);
    else if (value->insn && !value->stand_in && depth < DEPTH_LIMIT)
      value->stand_in = old_source(value, depth);
    return low_part(static_cast<rtx>(value->stand_in), GET_MODE(read));
  }

  bool translate(rtx *x, const old_value *at, unsigned depth) {
    subrtx_ptr_iterator::array_type array;
    FOR_EACH_SUBRTX_PTR(place, array, x, NONCONST) {
      const reg_id slot = low_slot(**place);
      if (slot == NO_REGISTER && is_changed_memory(**place, at))
        return false;
      const_rtx reg = register_under(**place);
      if (!reg && slot == NO_REGISTER)
        continue;
      place.skip_subrtxes();
      if (!reads_changed(**place, at))
        continue;
      const old_register state = !reg                  ? state_of_location(at, slot)
                                 : REG_NREGS(reg) == 1 ? state_of(at, REGNO(reg))
                                                       : old_register{};
      const machine_mode mode = GET_MODE(**place);
      const bool is_held = state.held && SCALAR_INT_MODE_P(mode) &&
                           !(bits_read(**place) & ~state.held) &&
                           function.graph->registers[state.holder].kind == REGISTER_GENERAL;
      rtx name = is_held       ? gen_raw_REG(mode, function.regno_of[state.holder])
                 : state.value ? name_of(state.value, **place, depth)
                               : NULL_RTX;
      if (!name)
        return false;
      **place = name;
    }
    return true;
  }

  void repair_binding(rtx_insn *binding) {
    rtx place = INSN_VAR_LOCATION_LOC(binding);
    if (!reads_changed(place) && !mentions_retired_pseudo(function, place))
      return;
    /* If it finds no location at all, GCC would give the variable's first register for its whole
     * scope. */
    tree variable = INSN_VAR_LOCATION_DECL(binding);
    if (VAR_P(variable) && DECL_RTL_SET_P(variable) && register_under(DECL_RTL(variable)))
      SET_DECL_RTL(variable, NULL_RTX);
    place = copy_rtx(place);
    INSN_VAR_LOCATION_LOC(binding) = translate(&place, nullptr, 0)
                                         ? with_current_pseudos(function, place)
                                         : gen_rtx_UNKNOWN_VAR_LOC();
    df_insn_rescan(binding);
  }

  void clear_promotions(rtx x) {
    subrtx_var_iterator::array_type array;
    FOR_EACH_SUBRTX_VAR(part, array, x, NONCONST) {
      if (SUBREG_P(*part) && SUBREG_PROMOTED_VAR_P(*part) && reads_changed(SUBREG_REG(*part)))
        SUBREG_PROMOTED_VAR_P(*part) = 0;
    }
  }

  void repair_insn(const insn *lifted) {
    rtx_insn *rtl = rtl_of(lifted);
    const bool has_claims = lifted->block && !reload_completed;
    rtx note = has_claims ? find_reg_note(rtl, REG_EQUIV, NULL_RTX) : NULL_RTX;
    note = note || !has_claims ? note : find_reg_note(rtl, REG_EQUAL, NULL_RTX);
    const bool is_stale =
        note && (reads_changed(XEXP(note, 0)) || mentions_retired_pseudo(function, XEXP(note, 0)));
    if (has_claims)
      clear_promotions(PATTERN(rtl));
    if (note)
      clear_promotions(XEXP(note, 0));
    old_values_step(values, lifted);
    const_rtx set = note ? set_for_reg_notes(rtl) : NULL_RTX;
    if (note && (is_stale || !set || !REG_P(SET_DEST(set)) || reads_changed(SET_DEST(set)) ||
                 (REG_NOTE_KIND(note) == REG_EQUIV &&
                  has_other_writes(values, lift_register(function, REGNO(SET_DEST(set)))))))
      remove_reg_equal_equiv_notes(rtl);
  }
};

/* A missing note of a register's death is harmless, and a stale one is not. After allocation
 * nothing has a use for notes of values. */
void drop_stale_notes(lifted_function &function, const insn *lifted) {
  rtx_insn *rtl = rtl_of(lifted);
  for (rtx note = REG_NOTES(rtl), next = NULL_RTX; note; note = next) {
    next = XEXP(note, 1);
    const reg_note kind = REG_NOTE_KIND(note);
    bool is_stale = reload_completed && (kind == REG_EQUAL || kind == REG_EQUIV);
    const_rtx reg = kind == REG_DEAD || kind == REG_UNUSED ? XEXP(note, 0) : NULL_RTX;
    for (unsigned i = 0; reg && REG_P(reg) && i < REG_NREGS(reg); i++)
      is_stale |= mentions_retired_pseudo(function, reg) ||
                  live_after(lifted, lift_register(function, REGNO(reg) + i));
    if (is_stale)
      remove_note(rtl, note);
  }
}

} // namespace

void repair_claims(lifted_function &function, const lineage *history) {
  if (!reload_completed || MAY_HAVE_DEBUG_BIND_INSNS)
    repairer(function, history).run();
  for (const block *each : make_array_slice(function.graph->blocks, function.graph->block_count))
    for (const insn *lifted = each->first; lifted; lifted = lifted->next)
      if (lifted->origin)
        drop_stale_notes(function, lifted);
  for (const auto &marker : function.old_patterns)
    remove_insn(marker.first);
}
