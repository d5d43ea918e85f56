/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -march=z14 -fplugin-arg-isaopt-passes=schedule" } */
#include "test.h"

/* GCC inserts the byte into what the register held. */
KEEP void loads_byte(unsigned char *out, const unsigned char *in, int step) { *out = *in + step; }

#define STEP(i) (key = key >> 8 | in[i] << 8, out[table[key & 0x7fff] - 1] = 1)

/* An insertion reads all 64 bits of the byte's register, which held an address just before. */
KEEP unsigned reads_whole(int *out, const unsigned char *in, const int *table, unsigned short key) {
  STEP(0), STEP(1), STEP(2);
  return key;
}

/* Here the rest of the register is wanted. */
KEEP unsigned long keeps_insertion(unsigned long word, const unsigned char *in) {
  return (word & ~255UL) | *in;
}

int main(void) {
  const unsigned char in = 200;
  unsigned char out = 0;
  loads_byte(&out, &in, 100);
  EXPECT(out == 44 && keeps_insertion(-1UL, &in) == -56UL);
  static const int table[0x8000] = {[0] = 1, [0x180] = 2, [0x81] = 3};
  int marks[3] = {0};
  EXPECT(reads_whole(marks, (const unsigned char *)"\200\201\200", table, 0) == 0x8081);
  EXPECT(marks[0] && marks[1] && marks[2]);
  return 0;
}

/* { dg-final { fired loads_byte schedule.whole-write } } */
/* { dg-final { fired reads_whole schedule.whole-write } } */
/* { dg-final { insn-count loads_byte ic 0 } } */
/* { dg-final { not-fired keeps_insertion schedule.whole-write } } */
