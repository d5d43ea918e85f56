/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

/* Three bytes cannot reach bit 31. */
KEEP int64_t fires(const uint8_t *p) { return (int32_t)(p[0] + p[1] + p[2]); }

/* Three words can. */
KEEP int64_t holds_back(const uint32_t *p) { return (int32_t)(p[0] + p[1] + p[2]); }

/* The product of two halfwords fits a word. That of unsigned ones does not fit a signed word. */
KEEP int64_t product_fires(const int16_t *p, int64_t c) { return (int32_t)(p[0] * p[1]) + c; }
KEEP int64_t product_holds_back(const uint16_t *p) { return (int32_t)((uint32_t)p[0] * p[1]); }

int main(void) {
  EXPECT(fires((const uint8_t[]){255, 255, 255}) == 765);
  EXPECT(holds_back((const uint32_t[]){0x7fffffff, 1, 1}) == -0x7fffffff);
  EXPECT(product_fires((const int16_t[]){-32768, 32767}, 1) == -1073709055);
  EXPECT(product_holds_back((const uint16_t[]){65535, 65535}) == -131071);
  return 0;
}
/* { dg-final { fired fires extend.wide-definition } } */
/* { dg-final { insn-count fires extsw|lgfr 0 } } */
/* { dg-final { not-fired holds_back extend.wide-definition } } */
/* { dg-final { not-fired product_holds_back extend.wide-definition } } */
