/* Prints a lifted insn. Before allocation it has nothing to print, so a copy is made in which hard
 * registers stand in for the pseudos. */
#include "gcc/insn-printer.h"
#include "gcc/lifted.h"

namespace {

/* From the top, where the registers are that every vector instruction takes. */
rtx vector_stand_in(machine_mode mode, unsigned index) {
  unsigned regno = FIRST_PSEUDO_REGISTER - 1;
  while (regno && (fixed_regs[regno] || !targetm.hard_regno_mode_ok(regno, mode) || index--))
    regno--;
  return gen_rtx_REG(mode, regno);
}

class stand_in_maker {
public:
  /* `result` and `tied`, unless they are null, share one register. */
  stand_in_maker(const_rtx result, const_rtx tied) : result(result), tied(tied) {}

  rtx_insn *allocated(const rtx_insn *rtl, bool plain_addresses) {
    rtx pattern = copy_rtx(PATTERN(rtl));
    rtx set = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
    /* Of two operands in memory, the allocator loads one into the result. */
    if (plain_addresses && GET_CODE(set) == SET && REG_P(SET_DEST(set)) &&
        ARITHMETIC_P(SET_SRC(set)) && MEM_P(XEXP(SET_SRC(set), 0)) && MEM_P(XEXP(SET_SRC(set), 1)))
      XEXP(SET_SRC(set), 0) = SET_DEST(set);
    subrtx_ptr_iterator::array_type array;
    FOR_EACH_SUBRTX_PTR(place, array, &pattern, NONCONST) {
      rtx &part = **place;
      if (MEM_P(part) && (plain_addresses || contains_symbol_ref_p(XEXP(part, 0))))
        XEXP(part, 0) = gen_rtx_REG(Pmode, STACK_POINTER_REGNUM);
      if (!REG_P(part) && GET_CODE(part) != SCRATCH && !(SUBREG_P(part) && REG_P(SUBREG_REG(part))))
        continue;
      part = stand_in(SUBREG_P(part) ? SUBREG_REG(part) : part, GET_MODE(part));
      place.skip_subrtxes();
    }
    return make_detached_insn(pattern);
  }

  rtx stand_in(const_rtx reg, machine_mode mode) {
    if (REG_P(reg) && HARD_REGISTER_P(reg) && family_register_bank(REGNO(reg)) != BANK_GENERAL)
      return gen_rtx_REG(mode, REGNO(reg));
    if (tied && REG_P(reg) && REGNO(reg) == REGNO(tied))
      reg = result;
    const bool is_flags = GET_MODE_CLASS(mode) == MODE_CC;
    vec<const_rtx> &seen = is_flags ? flags : general;
    unsigned index = 0;
    while (index < seen.length() &&
           !(REG_P(reg) && REG_P(seen[index]) && REGNO(seen[index]) == REGNO(reg)))
      index++;
    if (index == seen.length())
      seen.safe_push(reg);
    if (has_integer_lanes(mode))
      return vector_stand_in(mode, index);
    const auto choices = family_stand_ins(is_flags ? REGISTER_FLAGS : REGISTER_GENERAL);
    return gen_rtx_REG(mode, choices[index % choices.size()]);
  }

private:
  const_rtx result, tied;
  auto_vec<const_rtx, 8> general, flags;
};

/* Adds all that a template can see of `x`. Gives 0 for the rarer constants. */
uint64_t fingerprint(uint64_t hash, const_rtx x) {
  if (!hash || CONST_DOUBLE_P(x) || CONST_WIDE_INT_P(x))
    return 0;
  hash = hash_word(hash, GET_CODE(x) << 16 | GET_MODE(x));
  if (SYMBOL_REF_P(x))
    return hash_word(hash, uint64_t(SYMBOL_REF_FLAGS(x)) << 1 | CONSTANT_POOL_ADDRESS_P(x));
  if (REG_P(x) || CONST_INT_P(x))
    return hash_word(hash, REG_P(x) ? REGNO(x) : INTVAL(x));
  hash = MEM_P(x) ? hash_word(hash, MEM_ALIGN(x) << 1 | MEM_VOLATILE_P(x)) : hash;
  const char *format = GET_RTX_FORMAT(GET_CODE(x));
  for (int i = 0; format[i] && hash; i++) {
    for (int j = 0; format[i] == 'E' && j < XVECLEN(x, i); j++)
      hash = fingerprint(hash, XVECEXP(x, i, j));
    hash = format[i] == 'e'           ? fingerprint(hash, XEXP(x, i))
           : format[i] == 'i' && hash ? hash_word(hash, XINT(x, i))
           : strchr("Eu0", format[i]) ? hash
                                      : 0;
  }
  return hash;
}

} // namespace

uint64_t fingerprint_lifted(host *base, const insn *lifted) {
  const rtx_insn *rtl = rtl_of(lifted);
  const vec<unsigned> &regno_of = lifted_function::of(base).regno_of;
  uint64_t hash = hash_word(INT64_MIN, INSN_CODE(rtl) << 1 | (CALL_P(rtl) && SIBLING_CALL_P(rtl)));
  for (unsigned i = 0; i < lifted->read_count + lifted->write_count; i++)
    hash = hash_word(hash, regno_of[insn_register(lifted, i)] << 1 | (i < lifted->read_count));
  return fingerprint(hash, PATTERN(rtl));
}

const char *print_lifted(host *base, const insn *lifted, printing *request) {
  lifted_function &function = lifted_function::of(base);
  const auto rtx_of = [&](reg_id reg) {
    return reg == NO_REGISTER ? NULL_RTX : regno_reg_rtx[function.regno_of[reg]];
  };
  stand_in_maker maker(rtx_of(request->result), rtx_of(request->tied));
  rtx_insn *rtl =
      reload_completed ? rtl_of(lifted) : maker.allocated(rtl_of(lifted), request->plain_addresses);
  const auto number_of = [&](reg_id reg) {
    const register_info &info = function.graph->registers[reg];
    if (reload_completed || info.kind == REGISTER_FLAGS || info.kind == REGISTER_OTHER)
      return info.number;
    return int8_t(assembly_number(REGNO(maker.stand_in(rtx_of(reg), word_mode))));
  };
  for (unsigned i = 0; i < PRINTED_REGISTERS; i++) {
    request->reads[i] = i < lifted->read_count ? number_of(lifted->reads[i]) : int8_t(-1);
    request->writes[i] = i < lifted->write_count ? number_of(lifted->writes[i]) : int8_t(-1);
  }
  const char *text = print_as_assembly(rtl);
  request->split_bytes = text && *text == '#' && !lifted->opaque ? get_attr_min_length(rtl) : 0;
  return text;
}
