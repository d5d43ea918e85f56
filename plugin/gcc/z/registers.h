#ifndef ISAOPT_GCC_Z_REGISTERS_H
#define ISAOPT_GCC_Z_REGISTERS_H

#include "gcc/family.h"

/* -ffixed-r12 leaves no other trace, once -fPIC has fixed the register too. */
bool is_fixed_by_user(unsigned regno);

#endif
