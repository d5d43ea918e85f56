/* What POWER's CC modes say of the two integers that were compared. */
#include "gcc/family.h"

enum { SIGNED_CC = 1, UNSIGNED_CC, BIT_CC, FLOAT_CC, UNTOLD_CC, EQUALITY_CC };

static const flag_mode modes[] = {
    {nullptr, 0, 0},
    {"CC", CONDITIONS_SIGNED, 1 << SIGNED_CC},
    {"CCUNS", CONDITIONS_UNSIGNED, 1 << UNSIGNED_CC},
    {"CCEQ", CONDITIONS_EQUALITY, 1 << BIT_CC},
    {"CCFP", 0, 1 << FLOAT_CC},
    {"CC?", 0, 0},
    {"CC=", CONDITIONS_EQUALITY, 1 << SIGNED_CC},
};

array_slice<const flag_mode> family_flag_modes() { return modes; }

machine_mode family_machine_mode(unsigned flag_mode) {
  static const machine_mode machine_modes[] = {E_VOIDmode, E_CCmode, E_CCUNSmode, E_CCEQmode,
                                               E_CCFPmode, E_CCmode, E_CCmode};
  return machine_modes[flag_mode];
}

/* In 32-bit mode a record form judges the low word alone, even where registers have 64 bits. And a
 * test of shifted bits is printed with the mask shifted instead, which may reach the sign. */
unsigned family_true_flag_mode(const_rtx compare, unsigned flag_mode) {
  const_rtx tested = XEXP(compare, 0);
  if (TARGET_64BIT)
    return flag_mode;
  if (GET_MODE(tested) == DImode)
    return UNTOLD_CC;
  const bool tests_shifted = GET_CODE(tested) == AND && GET_CODE(XEXP(tested, 0)) == LSHIFTRT;
  return tests_shifted && flag_mode == SIGNED_CC ? unsigned(EQUALITY_CC) : flag_mode;
}

const desc_insn *family_flag_setting_form(const desc *, const desc_insn *plain) {
  return plain->record_form;
}

void family_describe(graph *lifted) {
  lifted->ordered_result_mode = lifted->zero_result_mode = TARGET_64BIT ? SIGNED_CC : 0;
  lifted->narrowest_result = 64;
}
