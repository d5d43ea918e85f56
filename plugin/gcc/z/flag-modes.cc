/* What z's CC modes say of the two integers that were compared. */
#include "gcc/family.h"

constexpr unsigned CONDITIONS_CARRY = 1 << (EXPR_LTU - EXPR_EQ) | 1 << (EXPR_GEU - EXPR_EQ);

/* Each with GCC's mode, the conditions that it answers, and the modes in which it can be read. CCL1
 * and CCL2 speak of a carry, which an add-with-carry does not relate to its operands in the way
 * that their patterns say. So only a plain addition's answers anything. */
#define FLAG_MODES(MODE)                                                                           \
  MODE(CCZ, CCZ, CONDITIONS_EQUALITY, 1 << CCZ)                                                    \
  MODE(CCS, CCS, CONDITIONS_SIGNED, 1 << CCS | 1 << CCZ)                                           \
  MODE(CCSR, CCSR, CONDITIONS_SIGNED, 1 << CCSR | 1 << CCZ)                                        \
  MODE(CCU, CCU, CONDITIONS_UNSIGNED, 1 << CCU | 1 << CCZ)                                         \
  MODE(CCUR, CCUR, CONDITIONS_UNSIGNED, 1 << CCUR | 1 << CCZ)                                      \
  MODE(CCAP, CCAP, CONDITIONS_SIGNED, 1 << CCAP | 1 << CCZ)                                        \
  MODE(CCAN, CCAN, CONDITIONS_SIGNED, 1 << CCAN | 1 << CCZ)                                        \
  MODE(CCL, CCL, CONDITIONS_EQUALITY, 1 << CCL)                                                    \
  MODE(CCL1, CCL1, CONDITIONS_CARRY, 1 << CCL1)                                                    \
  MODE(CCL2, CCL2, 0, 1 << CCL2)                                                                   \
  MODE(CCL3, CCL3, CONDITIONS_UNSIGNED, 1 << CCL3)                                                 \
  MODE(CCT1, CCT1, CONDITIONS_EQUALITY, 1 << CCT1)                                                 \
  MODE(CCT2, CCT2, CONDITIONS_EQUALITY, 1 << CCT2)                                                 \
  MODE(CCT3, CCT3, CONDITIONS_EQUALITY, 1 << CCT3)                                                 \
  MODE(CCAP_EQUALITY, CCAP, CONDITIONS_EQUALITY, 1 << CCAP | 1 << CCZ)                             \
  MODE(CCAN_EQUALITY, CCAN, CONDITIONS_EQUALITY, 1 << CCAN | 1 << CCZ)                             \
  MODE(CCAP_UNTOLD, CCAP, 0, 0)                                                                    \
  MODE(CCAN_UNTOLD, CCAN, 0, 0)                                                                    \
  MODE(CCL1_UNTOLD, CCL1, 0, 0)                                                                    \
  MODE(CLOBBERED, CC, 0, 0)

#define NAME(name, mode, conditions, readable_as) name,
#define ENTRY(name, mode, conditions, readable_as) {#name, conditions, readable_as},
#define MACHINE_MODE(name, stem, conditions, readable_as) E_##stem##mode,
enum { NO_MODE, FLAG_MODES(NAME) };
static const flag_mode modes[] = {{nullptr, 0, 0}, FLAG_MODES(ENTRY)};
static const machine_mode machine_modes[] = {E_VOIDmode, FLAG_MODES(MACHINE_MODE)};

array_slice<const flag_mode> family_flag_modes() { return modes; }

machine_mode family_machine_mode(unsigned flag_mode) { return machine_modes[flag_mode]; }

/* Overflow hides the sign. CCAP takes it for a negative result and CCAN for a positive one, and
 * GCC's patterns accept either for any addend. The most negative addend can overflow to zero. */
unsigned family_true_flag_mode(const_rtx compare, unsigned flag_mode) {
  const_rtx result = XEXP(compare, 0);
  if (flag_mode == CCL1 && (GET_CODE(result) != PLUS || GET_CODE(XEXP(result, 0)) == PLUS))
    return CCL1_UNTOLD;
  if (flag_mode != CCAP && flag_mode != CCAN)
    return flag_mode;
  const bool adds_constant = GET_CODE(result) == PLUS && CONST_INT_P(XEXP(result, 1));
  if (adds_constant && mode_signbit_p(GET_MODE(result), XEXP(result, 1)))
    return flag_mode == CCAP ? CCAP_UNTOLD : CCAN_UNTOLD;
  const bool falls = adds_constant && INTVAL(XEXP(result, 1)) < 0;
  if (falls == (flag_mode == CCAN))
    return flag_mode;
  return flag_mode == CCAP ? CCAP_EQUALITY : CCAN_EQUALITY;
}

const desc_insn *family_flag_setting_form(const desc *description, const desc_insn *plain) {
  return strcmp(plain->mnemonic, "risbgn") == 0 ? desc_find(description, "risbg") : plain;
}

void family_describe(graph *lifted) {
  lifted->ordered_result_mode = CCS;
  lifted->zero_result_mode = CCZ;
  lifted->keeps_upper_bits = true;
}
