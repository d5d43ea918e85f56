/* The same, where the prologue also stores the back chain. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -fira-region=one -fno-caller-saves -fPIC -mbackchain" } */
#include "stepper.h"
/* { dg-final { prints-as-stock } } */
/* { dg-final { fired reloads registers.held } } */
