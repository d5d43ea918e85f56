/* The traps, with the newest instructions. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-additional-options "-mcpu=power10" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z15" { target s390x-*-* } } */
#include "traps.h"

/* { dg-final { prints-as-stock } } */
