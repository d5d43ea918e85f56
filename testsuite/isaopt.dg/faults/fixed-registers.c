/* No edit takes a register that -ffixed-REG reserves. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-additional-options "-ffixed-cr0 -ffixed-cr7 -mregnames" { target powerpc64*-*-* } } */
/* { dg-additional-options "-ffixed-r8 -ffixed-r12" { target powerpc64*-*-* } } */
/* { dg-additional-options "-ffixed-r0 -ffixed-r5" { target s390x-*-* } } */
#include "reserved.h"

int main(void) {
  EXERCISE(crowded);
  EXERCISE(tested);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited crowded } } */
/* { dg-final { insns-lack crowded "%r\[05\]" { target s390x-*-* } } } */
/* { dg-final { insns-lack tested "%r\[05\]" { target s390x-*-* } } } */
/* { dg-final { insns-lack crowded "%r(8|12)|%cr7|\\. " { target powerpc64*-*-* } } } */
/* { dg-final { insns-lack tested "%r(8|12)|%cr7|\\. " { target powerpc64*-*-* } } } */
