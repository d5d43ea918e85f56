/* The call of mcount, in or before the prologue, clobbers registers that RTL may not name. */
/* { dg-do run } */
/* { dg-options "-O2 -pg" } */
#include "frames.h"

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited leaf } } */
/* { dg-final { edited framed } } */
/* { dg-final { insns-match leaf mcount } } */
