/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fplugin-arg-isaopt-passes=extend" } */
/* { dg-additional-options "-mcpu=power8" { target powerpc*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

KEEP int32_t word(int64_t x) { return (int32_t)x; }

/* The callee has extended its result, and the OR keeps it so. */
KEEP int64_t fires(int64_t a) {
  const int32_t x = word(a);
  return x > 5 ? x : x | 3;
}

/* A struct is not promoted, so nothing is known above its word. */
struct boxed {
  int32_t value;
};
KEEP int64_t holds_back(struct boxed box) { return box.value; }

/* The caller extended this one by its sign. */
KEEP uint64_t other_sign(int32_t x) { return (uint32_t)x; }

int main(void) {
  EXPECT(fires(0x1fffffff0) == -13 && fires(-0xfffffff0LL) == 16);
  EXPECT(holds_back((struct boxed){-2}) == -2);
  EXPECT(other_sign(-2) == 0xfffffffe);
  return 0;
}
/* { dg-final { fired fires extend.* } } */
/* { dg-final { unchanged holds_back } } */
/* { dg-final { unchanged other_sign } } */
