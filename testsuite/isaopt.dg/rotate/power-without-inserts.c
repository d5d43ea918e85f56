/* No insert is chosen if the description has none. */
/* { dg-do run { target powerpc64*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate -fplugin-arg-isaopt-desc=$srcdir/isaopt.dg/rotate/power-without-inserts.desc" } */
#include "described.h"

/* { dg-final { insn-count sum rlwimi|rldimi 0 } } */
