/* The no-ops stay at the function's entry. */
/* { dg-do run } */
/* { dg-options "-O2 -fpatchable-function-entry=2" } */
/* GCC 12 misplaces the no-ops of a function that has a local entry point; these have none. */
/* { dg-additional-options "-mcpu=power10" { target powerpc64le-*-* } } */
#include "frames.h"

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited leaf } } */
/* { dg-final { edited framed } } */
/* { dg-final { insns-match leaf {^(nop[^;]*; ){2}} } } */
