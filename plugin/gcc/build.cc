/* Makes the RTL of a proposed insn, and has GCC recognise it. */
#include "gcc/insn-printer.h"
#include "gcc/operators.h"

static const_rtx first_element(const_rtx pattern) {
  return GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
}

rtx_insn *make_detached_insn(rtx pattern) {
  const_rtx first = first_element(pattern);
  const bool jumps = GET_CODE(first) == SET && SET_DEST(first) == pc_rtx;
  rtx room = rtx_alloc(jumps ? JUMP_INSN : INSN);
  memset(&room->u, 0, rtx_size(room) - RTX_HDR_SIZE);
  rtx_insn *rtl = as_a<rtx_insn *>(room);
  PATTERN(rtl) = pattern;
  INSN_CODE(rtl) = -1;
  return rtl;
}

/* An address constraint may check only the operand's shape, as z's shift counts do, and leave it
 * to the allocator to keep register 0 out. */
static bool has_good_bases(rtx_insn *rtl) {
  preprocess_constraints(rtl);
  for (int i = 0; i < recog_data.n_operands; i++) {
    if (!which_op_alt()[i].is_address)
      continue;
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX(part, array, recog_data.operand[i], NONCONST) {
      if (REG_P(*part) && !REGNO_OK_FOR_BASE_P(REGNO(*part)))
        return false;
    }
  }
  return true;
}

/* So may a memory constraint, as POWER's do. Unless it is strict, GCC's own test lets any register
 * hold the high part of an address in the TOC. */
static bool has_strict_addresses(const rtx_insn *rtl) {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX(part, array, PATTERN(rtl), NONCONST) {
    const_rtx x = *part;
    if (MEM_P(x) &&
        !strict_memory_address_addr_space_p(GET_MODE(x), XEXP(x, 0), MEM_ADDR_SPACE(x)) &&
        memory_address_addr_space_p(GET_MODE(x), XEXP(x, 0), MEM_ADDR_SPACE(x)))
      return false;
  }
  return true;
}

bool is_recognised(rtx_insn *rtl) {
  if (recog_memoized(rtl) < 0)
    return false;
  if (reload_completed) {
    extract_insn(rtl);
    if (!constrain_operands(1, get_enabled_alternatives(rtl)) ||
        (recog_data.n_alternatives && !has_good_bases(rtl)) || !has_strict_addresses(rtl))
      return false;
  }
  return !family_mishandles(rtl);
}

static rtx with_room(rtx pattern, int more) {
  const int length = GET_CODE(pattern) == PARALLEL ? XVECLEN(pattern, 0) : 1;
  rtx grown = gen_rtx_PARALLEL(VOIDmode, rtvec_alloc(length + more));
  for (int i = 0; i < length; i++)
    XVECEXP(grown, 0, i) = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, i) : pattern;
  return grown;
}

/* After allocation, a scratch for flags can only be the register that the instruction sets. */
static void allocate_flag_scratches(rtx pattern) {
  for (int i = 0; GET_CODE(pattern) == PARALLEL && i < XVECLEN(pattern, 0); i++) {
    rtx element = XVECEXP(pattern, 0, i);
    if (GET_CODE(element) == CLOBBER && GET_CODE(XEXP(element, 0)) == SCRATCH &&
        GET_MODE_CLASS(GET_MODE(XEXP(element, 0))) == MODE_CC)
      XEXP(element, 0) = gen_rtx_REG(GET_MODE(XEXP(element, 0)), family_result_flags());
  }
}

/* While it lives, an address that reads a pseudo at more than its width reads a word-sized one
 * instead. That is what it will read if the edit widens the pseudo; if not, the commit fails. */
class wide_addresses {
public:
  explicit wide_addresses(rtx pattern) {
    subrtx_var_iterator::array_type outer;
    FOR_EACH_SUBRTX_VAR(part, outer, pattern, NONCONST) {
      if (MEM_P(*part))
        widen(&XEXP(*part, 0));
    }
  }
  ~wide_addresses() {
    for (const auto &[place, narrow] : saved)
      *place = narrow;
  }
  wide_addresses(const wide_addresses &) = delete;
  wide_addresses &operator=(const wide_addresses &) = delete;

private:
  std::vector<std::pair<rtx *, rtx>> saved;

  void widen(rtx *address) {
    subrtx_ptr_iterator::array_type inner;
    FOR_EACH_SUBRTX_PTR(place, inner, address, NONCONST) {
      if (paradoxical_subreg_p(**place)) {
        saved.emplace_back(*place, **place);
        **place = gen_raw_REG(GET_MODE(**place), REGNO(SUBREG_REG(**place)));
      }
    }
  }
};

static rtx_insn *recognise(rtx pattern) {
  const wide_addresses pretence(pattern);
  rtx_insn *rtl = make_detached_insn(pattern);
  int missing_clobbers = 0;
  const int code = recog(pattern, rtl, &missing_clobbers);
  if (code < 0)
    return nullptr;
  if (missing_clobbers) {
    PATTERN(rtl) = with_room(pattern, missing_clobbers);
    add_clobbers(PATTERN(rtl), code);
  } else {
    INSN_CODE(rtl) = code;
  }
  if (is_recognised(rtl))
    return rtl;
  if (!missing_clobbers || !reload_completed)
    return nullptr;
  allocate_flag_scratches(PATTERN(rtl));
  INSN_CODE(rtl) = -1;
  return is_recognised(rtl) ? rtl : nullptr;
}

static insn *propose(lifted_function &function, rtx pattern) {
  rtx_insn *rtl = recognise(pattern);
  insn *lifted = rtl ? lift_pattern(function, PATTERN(rtl)) : nullptr;
  if (!lifted ||
      (lifted->ends_block && insn_has_effect(lifted, EFFECT_SET) && !flag_branch_on_count_reg))
    return nullptr;
  lifted->origin = rtl;
  lifted->pattern = INSN_CODE(rtl);
  return lifted;
}

static rtx pattern_of(lifted_function &function, const effect *effects, unsigned count,
                      bool with_clobbers) {
  rtx elements[INSN_MAX_EFFECTS];
  int length = 0;
  for (unsigned i = 0; i < count; i++) {
    if (effects[i].implied || (effects[i].kind == EFFECT_CLOBBER && !with_clobbers))
      continue;
    elements[length] = lower_effect(function, effects[i]);
    if (!elements[length++])
      return NULL_RTX;
  }
  if (length <= 1)
    return length ? elements[0] : NULL_RTX;
  return gen_rtx_PARALLEL(VOIDmode, gen_rtvec_v(length, elements));
}

insn *build_insn(host *base, const effect *effects, unsigned count) {
  lifted_function &function = lifted_function::of(base);
  if (rtx block = reload_completed ? NULL_RTX : lower_block_operation(function, effects, count))
    return propose(function, block);
  rtx bare = pattern_of(function, effects, count, false);
  if (!bare)
    return nullptr;
  const bool has_clobbers = std::any_of(
      effects, effects + count, [](const effect &one) { return one.kind == EFFECT_CLOBBER; });
  rtx given = has_clobbers ? pattern_of(function, effects, count, true) : NULL_RTX;
  insn *found = given ? propose(function, given) : nullptr;
  found = found ? found : propose(function, bare);
  if (found || GET_CODE(bare) != SET || GET_CODE(SET_SRC(bare)) != PLUS)
    return found;
  /* On z a bare sum is an address, which cannot use register 0; the addition sets the flags. */
  rtx clobbering = with_room(bare, 1);
  XVECEXP(clobbering, 0, 1) =
      gen_rtx_CLOBBER(VOIDmode, gen_rtx_REG(E_CCmode, family_result_flags()));
  return propose(function, clobbering);
}

static const char *as_template(const char *text) {
  std::string escaped;
  for (; *text; text++)
    escaped.append(*text == '%' ? 2 : 1, *text);
  return ggc_strdup(escaped.c_str());
}

static void collect_inputs(lifted_function &function, const expr *value, vec<rtx> &inputs) {
  if (value->code == EXPR_REG || value->code == EXPR_MEM)
    inputs.safe_push(lower_expr(function, value));
  else
    for (unsigned i = 0; i < value->operand_count; i++)
      collect_inputs(function, value->operand[i], inputs);
}

/* The text names its registers, so the operands only tell GCC of them, and take any place. */
static rtx asm_pattern(lifted_function &function, const char *text, const insn *lifted) {
  auto_vec<rtx, 8> inputs;
  auto_vec<rtx, 8> constraints;
  for (unsigned i = 0; i < lifted->effect_count; i++)
    if (lifted->effects[i].kind == EFFECT_SET)
      collect_inputs(function, lifted->effects[i].value, inputs);
  for (rtx input : inputs) {
    if (!input)
      return NULL_RTX;
    constraints.safe_push(gen_rtx_ASM_INPUT_loc(GET_MODE(input), "X", OWN_ASM_LOCATION));
  }
  rtvec operands = rtvec_alloc(inputs.length());
  rtvec operand_constraints = rtvec_alloc(inputs.length());
  std::copy(inputs.begin(), inputs.end(), operands->elem);
  std::copy(constraints.begin(), constraints.end(), operand_constraints->elem);
  rtvec labels = rtvec_alloc(0);

  auto_vec<rtx, INSN_MAX_EFFECTS> elements;
  for (const effect_kind kind : {EFFECT_SET, EFFECT_CLOBBER}) {
    for (unsigned i = 0; i < lifted->effect_count; i++) {
      if (lifted->effects[i].kind != kind)
        continue;
      rtx target = lower_expr(function, lifted->effects[i].target);
      if (!target)
        return NULL_RTX;
      elements.quick_push(
          kind == EFFECT_CLOBBER
              ? gen_rtx_CLOBBER(VOIDmode, target)
              : gen_rtx_SET(target, gen_rtx_ASM_OPERANDS(
                                        GET_MODE(target), text, "=X", elements.length(), operands,
                                        operand_constraints, labels, OWN_ASM_LOCATION)));
    }
  }
  return elements.length() == 1
             ? elements[0]
             : gen_rtx_PARALLEL(VOIDmode, gen_rtvec_v(elements.length(), elements.address()));
}

bool build_asm_insn(host *base, insn *lifted, const char *text) {
  rtx pattern = asm_pattern(lifted_function::of(base), as_template(text), lifted);
  lifted->origin = pattern ? make_detached_insn(pattern) : nullptr;
  return pattern;
}

/* False if the reference has no place of its own, or shares it with one that is renamed otherwise.
 */
static bool stage_renaming(lifted_function &function, const insn *copy, df_ref ref) {
  const insn *old = copy->copy_of;
  const reg_id from = lift_register(function, DF_REF_REGNO(ref));
  const reg_id to = DF_REF_REG_DEF_P(ref)
                        ? copy->writes[register_index(old->writes, old->write_count, from)]
                        : copy->reads[register_index(old->reads, old->read_count, from)];
  const unsigned regno = function.regno_of[to];
  rtx *place = DF_REF_LOC(ref);
  if (!place || !REG_P(*place) || REG_NREGS(*place) != 1)
    return from == to;
  if (REGNO(*place) != DF_REF_REGNO(ref) || from == to)
    return REGNO(*place) == regno;
  const machine_mode mode = GET_MODE(*place);
  if (!targetm.hard_regno_mode_ok(regno, mode) || hard_regno_nregs(regno, mode) != 1 ||
      !HARD_REGNO_RENAME_OK(REGNO(*place), regno))
    return false;
  rtx renamed = gen_raw_REG(mode, regno);
  REG_ATTRS(renamed) = REG_ATTRS(*place);
  REG_POINTER(renamed) = REG_POINTER(*place);
  return validate_change(rtl_of(old), place, renamed, true);
}

bool build_renamed_insn(host *base, insn *copy) {
  rtx_insn *old = rtl_of(copy->copy_of);
  if (INSN_CODE(old) < 0)
    return false;
  bool possible = true;
  /* The second round finds what the first has renamed through another reference. */
  for (int round = 0; round < 2; round++)
    for (df_ref first : {DF_INSN_USES(old), DF_INSN_DEFS(old)})
      for (df_ref ref = first; ref && possible; ref = DF_REF_NEXT_LOC(ref))
        possible = stage_renaming(lifted_function::of(base), copy, ref);
  rtx_insn *rtl = make_detached_insn(copy_rtx(PATTERN(old)));
  cancel_changes(0);
  /* On POWER a move to itself sets the thread's priority. */
  if (!possible || !is_recognised(rtl) || noop_move_p(rtl))
    return false;
  copy->origin = rtl;
  return true;
}
