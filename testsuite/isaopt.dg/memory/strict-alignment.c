/* A joined access needs no more alignment than is known. */
/* { dg-do compile { target powerpc*-*-* } } */
/* { dg-options "-O2 -mstrict-align" } */
#include "test.h"

struct aligned {
  _Alignas(2) uint8_t bytes[4];
};

KEEP uint32_t unknown(const uint8_t *p) { return p[0] << 16 | p[1] << 8; }
KEEP uint32_t known(const struct aligned *p) { return p->bytes[0] << 16 | p->bytes[1] << 8; }
/* { dg-final { insn-count unknown lbz 2 } } */
/* { dg-final { fired known memory.joined-loads } } */
