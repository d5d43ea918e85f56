/* A backtrace from every instruction of each kind of changed function. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fira-region=one -fno-caller-saves -fPIC" } */
#include "stepper.h"
/* { dg-final { prints-as-stock } } */
/* { dg-final { fired reloads registers.held } } */
/* { dg-final { fired slow_path registers.shrink-wrap } } */
/* { dg-final { fired reloads registers.promoted { target s390x-*-* } } } */
/* { dg-final { insns-match reloads {lgr? %r12,} { target s390x-*-* } } } */
/* { dg-final { fired crowded_leaf registers.saved-together { target s390x-*-* } } } */
