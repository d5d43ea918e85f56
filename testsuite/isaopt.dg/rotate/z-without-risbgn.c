/* The insert falls back on the instruction that sets the condition code. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -march=z14 -fplugin-arg-isaopt-passes=rotate -fplugin-arg-isaopt-desc=$srcdir/isaopt.dg/rotate/z-without-risbgn.desc" } */
#include "described.h"

/* { dg-final { insns-match rightwards {risbg [^;]*; br [^;]*} } } */
