/* The same, with a call of the profiler in each prologue. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fira-region=one -fno-caller-saves -pg -static" } */
#include "stepper.h"
/* { dg-final { prints-as-stock } } */
/* { dg-final { fired reloads registers.held } } */
