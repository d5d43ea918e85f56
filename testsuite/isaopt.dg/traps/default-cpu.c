/* The traps, for the default CPU. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "traps.h"

/* { dg-final { prints-as-stock } } */
