/* Debug insns do not change the code. */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug" } */
#include "frames.h"

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited leaf } } */
/* { dg-final { edited framed } } */
