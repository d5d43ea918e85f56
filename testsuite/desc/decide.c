/* Functions whose code decide.sh steers with descriptions. */
#include <stdint.h>

/* The subtraction's own flags can stand in for the compare. */
int subtract(const uint8_t *first, const uint8_t *second) {
  int difference = 0;
  while (!difference)
    difference = *first++ - *second++;
  return difference;
}

void report(void);

/* Rotated by 8, the constant fits a POWER compare. */
void wide_constant(uint64_t value) {
  if (value == 0x3500000000000047)
    report();
}

/* One z instruction rotates the field by 20 and inserts it. */
uint64_t insert(uint64_t into, uint64_t field) {
  return (into & ~0xff000000000) | (field << 20 & 0xff000000000);
}

/* The `xor` is in no hurry behind the multiplications, unless it is slow. */
uint64_t slack(uint64_t a, uint64_t b, const uint64_t *p) {
  return (p[0] * p[1] + p[2] * p[3] + p[4] * p[5] + p[6] * p[7]) | (a ^ b);
}
