/* With three bits for the amount, rlwinm can rotate by 2 but not by 27. */
/* { dg-do run { target powerpc64*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate -fplugin-arg-isaopt-desc=$srcdir/isaopt.dg/rotate/power-narrow-amount.desc" } */
#include "described.h"

/* { dg-final { shorter field_up } } */
/* { dg-final { unchanged field_down } } */
