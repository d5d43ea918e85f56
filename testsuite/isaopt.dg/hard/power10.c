/* Prefixed and PC-relative forms. */
/* { dg-do run { target powerpc64le-*-* } } */
/* { dg-options "-O2 -mcpu=power10" } */
#include "frames.h"

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited leaf } } */
/* { dg-final { edited framed } } */
/* { dg-final { insns-match leaf @pcrel } } */
