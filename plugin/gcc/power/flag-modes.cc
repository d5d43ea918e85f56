/* What POWER's CC modes say of the two integers that were compared. */
#include "gcc/target.h"

enum { MODE_SIGNED = 1, MODE_UNSIGNED, MODE_BIT, MODE_FLOAT };

static const flag_mode modes[] = {
    {nullptr, 0, 0},
    {"CC", CONDITIONS_SIGNED, 1 << MODE_SIGNED},
    {"CCUNS", CONDITIONS_UNSIGNED, 1 << MODE_UNSIGNED},
    {"CCEQ", CONDITIONS_EQUALITY, 1 << MODE_BIT},
    {"CCFP", 0, 1 << MODE_FLOAT},
};

array_slice<const flag_mode> target_flag_modes() { return modes; }

machine_mode target_machine_mode(unsigned flag_mode) {
  static const machine_mode machine_modes[] = {E_VOIDmode, E_CCmode, E_CCUNSmode, E_CCEQmode,
                                               E_CCFPmode};
  return machine_modes[flag_mode];
}
