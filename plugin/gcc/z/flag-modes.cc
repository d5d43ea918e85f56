/* What z's CC modes say of the two integers that were compared. */
#include "gcc/machine.h"

enum { CCZ = 1, CCS, CCSR, CCU, CCUR, CCAP, CCAN, CCL, CCL1, CCL2, CCL3, CCT1, CCT2, CCT3 };

static const flag_mode modes[] = {
    {nullptr, 0, 0},
    {"CCZ", CONDITIONS_EQUALITY, 1 << CCZ},
    {"CCS", CONDITIONS_SIGNED, 1 << CCS | 1 << CCZ},
    {"CCSR", CONDITIONS_SIGNED, 1 << CCSR | 1 << CCZ},
    {"CCU", CONDITIONS_UNSIGNED, 1 << CCU | 1 << CCZ},
    {"CCUR", CONDITIONS_UNSIGNED, 1 << CCUR | 1 << CCZ},
    {"CCAP", CONDITIONS_SIGNED, 1 << CCAP},
    {"CCAN", CONDITIONS_SIGNED, 1 << CCAN},
    {"CCL", CONDITIONS_EQUALITY, 1 << CCL},
    {"CCL1", 0, 1 << CCL1},
    {"CCL2", 0, 1 << CCL2},
    {"CCL3", 0, 1 << CCL3},
    {"CCT1", CONDITIONS_EQUALITY, 1 << CCT1},
    {"CCT2", CONDITIONS_EQUALITY, 1 << CCT2},
    {"CCT3", CONDITIONS_EQUALITY, 1 << CCT3},
};

array_slice<const flag_mode> target_flag_modes() { return modes; }

machine_mode target_machine_mode(unsigned flag_mode) {
  static const machine_mode machine_modes[] = {E_VOIDmode, E_CCZmode,  E_CCSmode,  E_CCSRmode,
                                               E_CCUmode,  E_CCURmode, E_CCAPmode, E_CCANmode,
                                               E_CCLmode,  E_CCL1mode, E_CCL2mode, E_CCL3mode,
                                               E_CCT1mode, E_CCT2mode, E_CCT3mode};
  return machine_modes[flag_mode];
}
