/* With three bits for the amount, an insert can rotate by 2 but not by 62. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -march=z14 -fplugin-arg-isaopt-passes=rotate -fplugin-arg-isaopt-desc=$srcdir/isaopt.dg/rotate/z-narrow-amount.desc" } */
#include "described.h"

/* { dg-final { insns-match leftwards {risbgn [^;]*; br [^;]*} } } */
/* { dg-final { insns-match rightwards {srlg [^;]*; risbgn [^;]*,0; br [^;]*} } } */
