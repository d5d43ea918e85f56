/* Has GCC recognise a pattern that a pass wants, and lifts what it recognised. */
#include "gcc/lower.h"

static const_rtx first_element(const_rtx pattern) {
  return GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
}

rtx_insn *make_carrier(rtx pattern) {
  const_rtx first = first_element(pattern);
  const bool jumps = GET_CODE(first) == SET && SET_DEST(first) == pc_rtx;
  rtx carrier = rtx_alloc(jumps ? JUMP_INSN : INSN);
  memset(&carrier->u, 0, rtx_size(carrier) - RTX_HDR_SIZE);
  rtx_insn *rtl = as_a<rtx_insn *>(carrier);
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

bool is_recognised(rtx_insn *rtl) {
  if (recog_memoized(rtl) < 0)
    return false;
  if (!reload_completed)
    return true;
  extract_insn(rtl);
  return constrain_operands(1, get_enabled_alternatives(rtl)) &&
         (!recog_data.n_alternatives || has_good_bases(rtl));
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
  rtx_insn *rtl = make_carrier(pattern);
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

insn *propose(lifted_function &function, rtx pattern) {
  rtx_insn *rtl = recognise(pattern);
  insn *lifted = rtl ? lift_pattern(function, PATTERN(rtl)) : nullptr;
  if (!lifted)
    return nullptr;
  lifted->origin = rtl;
  return price_by_description(function, lifted) ? lifted : nullptr;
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

insn *propose_effects(host *base, const effect *effects, unsigned count) {
  lifted_function &function = lifted_function::of(base);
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
