/* A register that the user has fixed is not idle. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -fira-region=one -fno-caller-saves -fPIC -ffixed-r12" } */
#include "subjects.h"

int main(void) {
  EXPECT(reloads(7, 3, 1000) == 0x458);
  return 0;
}
/* { dg-final { fired reloads registers.* } } */
/* { dg-final { insns-lack reloads {%r12} } } */
