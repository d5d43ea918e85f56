/* On z, GCC extracts a field into a byte pseudo through a word-sized subreg. The bits above the
 * byte do not survive a copy or a spill, so the extension must stay. */
/* { dg-do run } */
/* { dg-additional-options "-march=zEC12" { target s390x-*-* } } */
#include "test.h"

struct fields {
  uint64_t before : 13, byte : 8, after : 43;
} fields = {1, 200, 1};

KEEP uint64_t same(uint64_t x) { return x; }

KEEP uint64_t holds_back(int count) {
  uint8_t byte = fields.byte;
  if (byte < 31 + same(count))
    byte = fields.after & 1;
  same(0);
  return same(byte);
}

int main(void) {
  EXPECT(holds_back(0) == 200 && holds_back(500) == 1);
  return 0;
}
/* { dg-final { not-fired holds_back extend.idle-extension { target s390x-*-* } } } */
