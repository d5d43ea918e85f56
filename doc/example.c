/* The program of `./bootstrap demo`. GCC spends needless instructions on each function. */
#include <stdint.h>
#include <stdio.h>

#define KEEP __attribute__((noipa))

/* Each field can be inserted with one rotate. */
KEEP uint32_t pack_pixel(uint32_t red, uint32_t green, uint32_t blue) {
  return (red & 0xf8) << 8 | (green & 0xfc) << 3 | (blue & 0xf8) >> 3;
}

/* An xor of bytes is never negative, so it needs no extension. */
KEEP long xor_bytes(const unsigned char *bytes, long count) {
  int sum = 0;
  do
    sum ^= *bytes++;
  while (--count);
  return sum;
}

/* The subtraction already tells whether its operands were equal. */
KEEP uint64_t scaled_distance(uint64_t from, uint64_t to, uint64_t scale) {
  const uint64_t distance = to - from;
  return from == to ? scale : distance * scale;
}

int main(void) {
  static const unsigned char bytes[] = "isaopt";
  printf("%#x %ld %lu\n", pack_pixel(250, 128, 64), xor_bytes(bytes, sizeof bytes),
         (unsigned long)scaled_distance(3, 10, 6));
  return 0;
}
