/* What POWER's CC modes say of the two integers that were compared. */
#include "gcc/machine.h"

enum { SIGNED_CC = 1, UNSIGNED_CC, BIT_CC, FLOAT_CC };

static const flag_mode modes[] = {
    {nullptr, 0, 0},
    {"CC", CONDITIONS_SIGNED, 1 << SIGNED_CC},
    {"CCUNS", CONDITIONS_UNSIGNED, 1 << UNSIGNED_CC},
    {"CCEQ", CONDITIONS_EQUALITY, 1 << BIT_CC},
    {"CCFP", 0, 1 << FLOAT_CC},
};

array_slice<const flag_mode> target_flag_modes() { return modes; }

machine_mode target_machine_mode(unsigned flag_mode) {
  static const machine_mode machine_modes[] = {E_VOIDmode, E_CCmode, E_CCUNSmode, E_CCEQmode,
                                               E_CCFPmode};
  return machine_modes[flag_mode];
}
