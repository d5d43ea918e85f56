/* z's arithmetic tells the sign of its result only where it cannot overflow. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z196" { target s390x-*-* } } */
#include "test.h"

KEEP int sum_of_fields(int a, int b, int c) {
  const int sum = (a & 0x5555) + (b | ~0x3333);
  return sum < 0 ? c * c : c * sum;
}

KEEP int sum_of_words(int a, int b, int c) {
  const int sum = (int)((unsigned)a + (unsigned)b);
  return sum < 0 ? c * c : c * sum;
}

/* A logical subtraction orders its operands as unsigned numbers. */
KEEP uint64_t subtraction(uint64_t a, uint64_t b, uint64_t *out) {
  *out = a - b;
  return a > b ? a / 7 : b / 3;
}

KEEP uint64_t signed_subtraction(int64_t a, int64_t b, uint64_t *out) {
  *out = (uint64_t)a - (uint64_t)b;
  return a > b ? (uint64_t)a / 7 : (uint64_t)b / 3;
}

/* Equality is read from the decrement first, in a mode that takes overflow for a negative result.
 */
KEEP int after_equality(int a, int c) {
  const int less = (int)((unsigned)a - 1);
  if (less == 0)
    return c;
  return less < 0 ? c * 5 : less;
}

int main(void) {
  uint64_t out = 0;
  EXPECT(sum_of_fields(0, 0, 3) == 9 && sum_of_fields(0x5555, -1, 2) == 0xaaa8);
  EXPECT(sum_of_words(INT32_MAX, 1, 9) == 81 && sum_of_words(INT32_MIN, -1, 1) == INT32_MAX);
  EXPECT(subtraction(14, 9, &out) == 2 && subtraction(9, 9, &out) == 3 && out == 0);
  EXPECT(subtraction(1, UINT64_MAX, &out) == UINT64_MAX / 3 && out == 2);
  EXPECT(signed_subtraction(7, -1, &out) == 1 && out == 8);
  EXPECT(after_equality(INT32_MIN, 3) == INT32_MAX && after_equality(0, 3) == 15);
  return 0;
}
/* { dg-final { fired sum_of_fields compare.result { target s390x-*-* } } } */
/* { dg-final { not-fired sum_of_words compare.* { target s390x-*-* } } } */
/* { dg-final { fired subtraction compare.subtraction { target s390x-*-* } } } */
/* { dg-final { not-fired signed_subtraction compare.* { target s390x-*-* } } } */
