/* What z's CC modes say of the two integers that were compared. */
#include "gcc/family.h"

/* CCL1 and CCL2 speak of a carry, which an add-with-carry does not relate to its operands in the
 * way that their patterns say. So they answer nothing. */
enum {
  CCZ = 1,
  CCS,
  CCSR,
  CCU,
  CCUR,
  CCAP,
  CCAN,
  CCL,
  CCL1,
  CCL2,
  CCL3,
  CCT1,
  CCT2,
  CCT3,
  CCAP_EQUALITY,
  CCAN_EQUALITY,
  CCAP_UNTOLD,
  CCAN_UNTOLD,
  CLOBBERED,
};

static const flag_mode modes[] = {
    {nullptr, 0, 0},
    {"CCZ", CONDITIONS_EQUALITY, 1 << CCZ},
    {"CCS", CONDITIONS_SIGNED, 1 << CCS | 1 << CCZ},
    {"CCSR", CONDITIONS_SIGNED, 1 << CCSR | 1 << CCZ},
    {"CCU", CONDITIONS_UNSIGNED, 1 << CCU | 1 << CCZ},
    {"CCUR", CONDITIONS_UNSIGNED, 1 << CCUR | 1 << CCZ},
    {"CCAP", CONDITIONS_SIGNED, 1 << CCAP | 1 << CCZ},
    {"CCAN", CONDITIONS_SIGNED, 1 << CCAN | 1 << CCZ},
    {"CCL", CONDITIONS_EQUALITY, 1 << CCL},
    {"CCL1", 0, 1 << CCL1},
    {"CCL2", 0, 1 << CCL2},
    {"CCL3", CONDITIONS_UNSIGNED, 1 << CCL3},
    {"CCT1", CONDITIONS_EQUALITY, 1 << CCT1},
    {"CCT2", CONDITIONS_EQUALITY, 1 << CCT2},
    {"CCT3", CONDITIONS_EQUALITY, 1 << CCT3},
    {"CCAP=", CONDITIONS_EQUALITY, 1 << CCAP | 1 << CCZ},
    {"CCAN=", CONDITIONS_EQUALITY, 1 << CCAN | 1 << CCZ},
    {"CCAP?", 0, 0},
    {"CCAN?", 0, 0},
    {"CC", 0, 0},
};

array_slice<const flag_mode> family_flag_modes() { return modes; }

machine_mode family_machine_mode(unsigned flag_mode) {
  static const machine_mode machine_modes[] = {
      E_VOIDmode, E_CCZmode,  E_CCSmode,  E_CCSRmode, E_CCUmode,  E_CCURmode, E_CCAPmode,
      E_CCANmode, E_CCLmode,  E_CCL1mode, E_CCL2mode, E_CCL3mode, E_CCT1mode, E_CCT2mode,
      E_CCT3mode, E_CCAPmode, E_CCANmode, E_CCAPmode, E_CCANmode, E_CCmode};
  return machine_modes[flag_mode];
}

/* Overflow hides the sign. CCAP takes it for a negative result and CCAN for a positive one, and
 * GCC's patterns accept either for any addend. The most negative addend can overflow to zero. */
unsigned family_true_flag_mode(const_rtx compare, unsigned flag_mode) {
  if (flag_mode != CCAP && flag_mode != CCAN)
    return flag_mode;
  const_rtx result = XEXP(compare, 0);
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
