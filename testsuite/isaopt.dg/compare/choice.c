/* A choice goes where the general arm gives the special one's result anyway. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP uint64_t rounded(uint64_t n) { return n ? (n + 7) >> 3 : 0; }
KEEP uint64_t differs(uint64_t n) { return n ? (n + 8) >> 3 : 0; }
KEEP uint64_t zeros(uint64_t n) { return n ? (uint64_t)__builtin_clzll(n) : 64; }
KEEP uint64_t other_count(uint64_t n) { return n ? (uint64_t)__builtin_clzll(n) : 63; }
KEEP uint64_t may_fault(const uint64_t *p) { return p ? (uintptr_t)p & *p : 0; }

KEEP uint64_t moved(uint64_t n, uint64_t *out) {
  const uint64_t general = (n + 7) >> 3;
  *out = general;
  return n ? general : 0;
}

KEEP uint64_t moved_other(uint64_t n, uint64_t *out) {
  const uint64_t general = (n + 7) >> 3;
  *out = general;
  return n ? general : 1;
}

int main(void) {
  uint64_t out = 0;
  EXPECT(rounded(0) == 0 && rounded(9) == 2 && differs(0) == 0 && differs(8) == 2);
  EXPECT(zeros(0) == 64 && zeros(1) == 63 && other_count(0) == 63 && may_fault(0) == 0);
  EXPECT(moved(0, &out) == 0 && moved(1, &out) == 1 && moved_other(0, &out) == 1);
  return 0;
}
/* { dg-final { fired rounded compare.idle-branch { target s390x-*-* } } } */
/* { dg-final { insns-lack zeros {cmp|cgij} { target s390x-*-* } } } */
/* { dg-final { insns-match zeros {^cntlzd [^;]*; blr} { target powerpc64*-*-* } } } */
/* { dg-final { not-fired differs compare.idle-* } } */
/* { dg-final { not-fired other_count compare.idle-* } } */
/* { dg-final { not-fired may_fault compare.idle-* } } */
/* { dg-final { fired moved compare.idle-choice { target s390x-*-* } } } */
/* { dg-final { not-fired moved_other compare.idle-* } } */
