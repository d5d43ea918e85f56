/* The same, where a frame has room only for the registers that were to be saved. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -fira-region=one -fno-caller-saves -fPIC -mpacked-stack" } */
#include "stepper.h"
/* { dg-final { prints-as-stock } } */
/* { dg-final { fired reloads registers.held } } */
/* { dg-final { not-fired crowded_leaf registers.saved-together } } */
