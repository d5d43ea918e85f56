/* The traps, with each condition as a branch. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-if-conversion -fno-if-conversion2" } */
#include "traps.h"

/* { dg-final { prints-as-stock } } */
