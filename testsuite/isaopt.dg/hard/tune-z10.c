/* For the z10, GCC's last pass swaps compare operands and inserts no-ops. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -march=z10 -mtune=z10" } */
#include "frames.h"

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited leaf } } */
/* { dg-final { edited framed } } */
