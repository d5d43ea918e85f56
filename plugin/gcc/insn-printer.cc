/* Printing is not pure in GCC: a template's code may alter its operands or take a label's number,
 * and a printed symbol is marked as used. So templates get copies, with stand-ins for symbols, and
 * those that would still leave a trace are not asked. */
#include "gcc/insn-printer.h"

#include "gcc/family.h"

namespace {

/* Points GCC's assembly output at a stream for as long as it lives. */
class redirection {
public:
  explicit redirection(FILE *stream) {
    asm_out_file = stream;
    flag_verbose_asm = flag_print_asm_name = 0;
    /* Before allocation, addresses use registers that no assembler knows. */
    reg_names[ARG_POINTER_REGNUM] = reg_names[FRAME_POINTER_REGNUM] =
        reg_names[STACK_POINTER_REGNUM];
  }
  ~redirection() {
    asm_out_file = file;
    flag_verbose_asm = verbose;
    flag_print_asm_name = names_patterns;
    reg_names[ARG_POINTER_REGNUM] = argument_pointer;
    reg_names[FRAME_POINTER_REGNUM] = frame_pointer;
  }
  redirection(const redirection &) = delete;
  redirection &operator=(const redirection &) = delete;

private:
  FILE *const file = asm_out_file;
  const int verbose = flag_verbose_asm, names_patterns = flag_print_asm_name;
  const char *const argument_pointer = reg_names[ARG_POINTER_REGNUM];
  const char *const frame_pointer = reg_names[FRAME_POINTER_REGNUM];
};

bool mentions_pseudo(const_rtx pattern) {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX(part, array, pattern, NONCONST) {
    if (*part && REG_P(*part) && !HARD_REGISTER_P(*part))
      return true;
  }
  return false;
}

rtx stand_in_symbol(const_rtx symbol) {
  rtx result = gen_rtx_SYMBOL_REF(GET_MODE(symbol), "*.Lsymbol");
  SYMBOL_REF_FLAGS(result) = SYMBOL_REF_FLAGS(symbol) & ~SYMBOL_FLAG_HAS_BLOCK_INFO;
  return result;
}

/* A copy of `x` that is safe to print. `insn` is null for an asm. */
rtx printable(rtx_insn *insn, rtx x) {
  if (!x || REG_P(x) || CONST_SCALAR_INT_P(x) || CONST_DOUBLE_P(x) || GET_CODE(x) == CONST_VECTOR ||
      GET_CODE(x) == LABEL_REF || GET_CODE(x) == SCRATCH || LABEL_P(x) || NOTE_P(x))
    return x;
  if (rtx late = insn ? family_late_operand(insn, x) : nullptr)
    return late;
  if (SYMBOL_REF_P(x))
    return stand_in_symbol(x);
  rtx copy = shallow_copy_rtx(x);
  const char *format = GET_RTX_FORMAT(GET_CODE(x));
  for (int i = 0; format[i]; i++) {
    if (format[i] == 'e')
      XEXP(copy, i) = printable(insn, XEXP(x, i));
    if (format[i] != 'E')
      continue;
    XVEC(copy, i) = shallow_copy_rtvec(XVEC(x, i));
    for (int j = 0; j < XVECLEN(x, i); j++)
      XVECEXP(copy, i, j) = printable(insn, XVECEXP(x, i, j));
  }
  return SUBREG_P(copy) ? alter_subreg(&copy, true) : copy;
}

/* Until addresses are known a branch claims its longest length, and its template would choose the
 * long form. It asks the insn that it is given, so give it one of the short length. */
rtx_insn *with_least_length(rtx_insn *insn) {
  if (!JUMP_P(insn) || !insn_variable_length_p(insn))
    return insn;
  rtx_insn *stand_in = as_a<rtx_insn *>(shallow_copy_rtx(insn));
  INSN_CODE(stand_in) = family_code_of_length(get_attr_min_length(insn));
  return stand_in;
}

void print_own_asm(rtx_insn *insn) {
  rtx operands[MAX_RECOG_OPERANDS];
  const char *text =
      decode_asm_operands(PATTERN(insn), operands, nullptr, nullptr, nullptr, nullptr);
  const int count = asm_noperands(PATTERN(insn));
  for (int i = 0; i < count; i++)
    operands[i] = printable(nullptr, operands[i]);
  output_asm_insn(text, operands);
}

bool may_ask_for_template(rtx_insn *insn) {
  /* Probes, pools and the like, which number their labels, are all volatile. */
  if (insn_data[INSN_CODE(insn)].output_format == INSN_OUTPUT_FORMAT_FUNCTION &&
      volatile_insn_p(PATTERN(insn)))
    return false;
  return !family_template_has_effects(insn);
}

/* Extracts the insn, and puts printable copies in place of its operands. */
bool prepare_operands(rtx_insn *insn) {
  recog_data.insn = nullptr;
  extract_insn_cached(insn);
  if (!constrain_operands(1, get_enabled_alternatives(insn)))
    return false;
  rtx operands[MAX_RECOG_OPERANDS];
  for (int i = 0; i < recog_data.n_operands; i++)
    operands[i] = printable(insn, recog_data.operand[i]);
  std::copy_n(operands, recog_data.n_operands, recog_data.operand);
  return true;
}

bool print_pattern(rtx_insn *insn, FILE *stream) {
  if (recog_memoized(insn) < 0 || !may_ask_for_template(insn) || !prepare_operands(insn))
    return false;
  const char *text = get_insn_template(INSN_CODE(insn), with_least_length(insn));
  if (!text || family_template_needs_final(text))
    return false;
  if (strcmp(text, "#") == 0) {
    fputs(text, stream);
  } else if (*text) {
    rtx operands[MAX_RECOG_OPERANDS];
    std::copy_n(recog_data.operand, MAX_RECOG_OPERANDS, operands);
#ifdef FINAL_PRESCAN_INSN
    recog_data.insn = nullptr; /* It decides on a prefix by the real operands. */
    FINAL_PRESCAN_INSN(insn, operands, recog_data.n_operands);
#endif
    output_asm_insn(text, operands);
  }
  return true;
}

} // namespace

bool is_own_asm(const rtx_insn *insn) {
  const_rtx operands = NONJUMP_INSN_P(insn) ? extract_asm_operands(PATTERN(insn)) : nullptr;
  return operands && ASM_OPERANDS_SOURCE_LOCATION(operands) == OWN_ASM_LOCATION;
}

const char *print_as_assembly(rtx_insn *insn) {
  static char *text;
  static size_t size;
  static FILE *const stream = open_memstream(&text, &size);
  if (!stream)
    xmalloc_failed(BUFSIZ);
  if (!NONDEBUG_INSN_P(insn) || GET_CODE(PATTERN(insn)) == USE ||
      GET_CODE(PATTERN(insn)) == CLOBBER)
    return "";
  const_rtx operands = extract_asm_operands(PATTERN(insn));
  if (operands ? !*ASM_OPERANDS_TEMPLATE(operands) : family_is_placeholder(insn))
    return "";
  if (mentions_pseudo(PATTERN(insn)))
    return nullptr;
  const redirection redirected(stream);
  rewind(stream);
  bool printed = true;
  if (is_own_asm(insn))
    print_own_asm(insn);
  else
    printed = print_pattern(insn, stream);
  recog_data.insn = nullptr;
  fputc('\0', stream);
  fflush(stream);
  return printed ? text : nullptr;
}
