/* No insert is chosen if the description has none. */
/* { dg-do run { target powerpc64*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate -fplugin-arg-isaopt-desc=$srcdir/isaopt.dg/rotate/power-without-inserts.desc" } */
#include "described.h"

/* { dg-final { not-fired rightwards rotate.insert } } */
/* { dg-final { not-fired leftwards rotate.insert } } */
/* { dg-final { not-fired sum rotate.insert } } */
