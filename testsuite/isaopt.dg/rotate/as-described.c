/* What the built-in descriptions give, for the tests that change them to differ from. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=rotate" } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "described.h"

/* { dg-final { fired sum rotate.insert } } */
/* { dg-final { insns-match field_down {rlwinm [^;]*; blr} { target powerpc64*-*-* } } } */
/* { dg-final { insns-match rightwards {risbgn [^;]*; br [^;]*} { target s390x-*-* } } } */
