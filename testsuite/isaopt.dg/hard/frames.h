/* Ordinary functions with frames, calls and loops, for tests whose hard part is an option. */
#include "wasteful.h"

int32_t far[20000];

KEEP static void fill(uint8_t *buffer, unsigned length, uint64_t seed) {
  for (unsigned i = 0; i < length; i++)
    buffer[i] = seed >> (i & 31);
}

SUBJECT(leaf) {
  far[19999] += (uint16_t)a;
  return wasteful(a + 0x12345678, b) ^ wasteful(far[19999], c);
}

SUBJECT(framed) {
  uint8_t buffer[40];
  const uint64_t before = wasteful(a, b);
  if (before == c)
    return 1;
  fill(buffer, sizeof buffer, before);
  int32_t sum = 0;
  for (int i = (c & 15) + 1; i; i--)
    sum ^= buffer[i];
  return wasteful(before, sum) + (int32_t)c + sum;
}

SUBJECT(variable_frame) {
  uint8_t buffer[(c & 31) + 1];
  fill(buffer, sizeof buffer, wasteful(a, b));
  return wasteful(buffer[c & 31], b);
}

int main(void) {
  EXERCISE(leaf);
  EXERCISE(framed);
  EXERCISE(variable_frame);
  return 0;
}
