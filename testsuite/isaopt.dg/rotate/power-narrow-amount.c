/* With three bits for the amount, an insert can rotate by 2 but not by 30. */
/* { dg-do run { target powerpc64*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate -fplugin-arg-isaopt-desc=$srcdir/isaopt.dg/rotate/power-narrow-amount.desc" } */
#include "described.h"

/* { dg-final { insns-match leftwards {rlwimi 3,4,2,[^;]*; blr} } } */
/* { dg-final { insn-count rightwards rlwimi 0 } } */
