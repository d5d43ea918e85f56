/* The canary's store, compare and wiping, and the probes of a growing stack. */
/* { dg-do run } */
/* { dg-options "-O2 -fstack-protector-strong -fstack-clash-protection" } */
#include "frames.h"

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited leaf } } */
/* { dg-final { edited framed } } */
/* { dg-final { insns-match framed __stack_chk_fail } } */
