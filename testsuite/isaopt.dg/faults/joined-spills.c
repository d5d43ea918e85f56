/* GCC joins `xc`s on adjacent spill slots into one, whose operands have neither mark nor size. */
/* { dg-do run } */
/* { dg-options "-Os" } */
#include "test.h"

#define EIGHT(each, row)                                                                           \
  each(row, 0) each(row, 1) each(row, 2) each(row, 3) each(row, 4) each(row, 5) each(row, 6)       \
      each(row, 7)
#define LANES(each) EIGHT(each, 0) EIGHT(each, 1) EIGHT(each, 2)

#define START(row, column) uint64_t lane##row##column = input[8 * row + column] * 3;
#define ABSORB(row, column) lane##row##column ^= input[8 * row + column];
#define STIR(row, column) lane##row##column += last, last = lane##row##column;
#define SQUEEZE(row, column) sum += lane##row##column * (16 * row + 2 * column + 1);

#define SPONGE(input, rounds)                                                                      \
  LANES(START) do {                                                                                \
    LANES(ABSORB) input++;                                                                         \
    if (rounds & 1) {                                                                              \
      uint64_t last = lane27;                                                                      \
      LANES(STIR)                                                                                  \
    }                                                                                              \
  }                                                                                                \
  while (--rounds)                                                                                 \
    ;                                                                                              \
  uint64_t sum = 0;                                                                                \
  LANES(SQUEEZE) return sum

KEEP uint64_t sponge(const uint64_t *input, unsigned long rounds) { SPONGE(input, rounds); }

KEEP __attribute__((no_isaopt)) uint64_t plain(const uint64_t *input, unsigned long rounds) {
  SPONGE(input, rounds);
}

int main(void) {
  uint64_t input[40];
  for (int i = 0; i < 40; i++)
    input[i] = i * UINT64_C(0x9e3779b97f4a7c15);
  EXPECT(sponge(input, 9) == plain(input, 9));
  return 0;
}
/* { dg-final { insns-match sponge {xc \d+\(\d\d+,%r15\)} { target s390x-*-* } } } */
