/* The same, with the flags that distributions use. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fira-region=one -fno-caller-saves -fPIE -fstack-protector-all -fstack-clash-protection -fexceptions -fno-omit-frame-pointer -DHAS_FRAME_POINTER -fipa-ra -fzero-call-used-regs=used-gpr" } */
#include "stepper.h"
/* { dg-final { prints-as-stock } } */
/* { dg-final { fired reloads registers.held } } */
