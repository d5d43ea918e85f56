/* The low word of the soft frame pointer, or of the argument pointer, must stay a subreg. GCC does
 * not eliminate a narrow hard register. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-additional-options "-march=z196" { target s390x-*-* } } */
#include "test.h"

uintptr_t end;
KEEP void use(char *p) { end = (uintptr_t)p + 16; }

KEEP int masked(unsigned mask, unsigned *out) {
  char buf[16];
  unsigned low = (unsigned)(uintptr_t)(buf + 16) & mask;
  *out = low;
  if (low)
    use(buf);
  return 0;
}

KEEP char *digits(char *last, unsigned n) {
  do
    *--last = '0' + n % 10;
  while (n /= 10);
  return last;
}

KEEP int difference(unsigned n, int *length) {
  char buf[16];
  char *first = digits(buf + sizeof buf, n);
  int count = (unsigned)(uintptr_t)(buf + sizeof buf) - (unsigned)(uintptr_t)first;
  *length = count;
  return count ? *first : -1;
}

KEEP void argument(unsigned bias, long b, long c, uintptr_t *whole, unsigned *out, long last) {
  unsigned low = (unsigned)(uintptr_t)&last + bias;
  *out = low;
  if (low)
    *whole = (uintptr_t)&last;
}

int main(void) {
  unsigned low;
  int length;
  uintptr_t whole;
  masked(-1, &low);
  EXPECT(low == (unsigned)end);
  EXPECT(difference(123, &length) == '1' && length == 3);
  argument(1, 0, 0, &whole, &low, 0);
  EXPECT(low == (unsigned)whole + 1);
  return 0;
}

/* { dg-final { fired masked compare.result { target s390x-*-* } } } */
/* { dg-final { fired difference compare.result { target s390x-*-* } } } */
/* { dg-final { fired argument compare.result { target s390x-*-* } } } */
