#ifndef ISAOPT_GCC_Z_REGISTERS_H
#define ISAOPT_GCC_Z_REGISTERS_H

#include "gcc/family.h"

/* Whether the user has made it a global variable, or reserved it by a flag. */
bool belongs_to_user(unsigned regno);

#endif
