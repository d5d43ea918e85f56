/* For the z13, GCC's scheduler and last pass keep state of their own. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -march=z13 -mtune=z13" } */
#include "frames.h"

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited leaf } } */
/* { dg-final { edited framed } } */
