/* Registers are wiped on return, after the last of our passes. */
/* { dg-do run } */
/* { dg-options "-O2 -fzero-call-used-regs=used-gpr" } */
#include "frames.h"

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited leaf } } */
/* { dg-final { edited framed } } */
