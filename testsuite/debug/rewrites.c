/* Functions whose edits change or move what a variable's register holds. */
#include <stdint.h>

#define KEEP __attribute__((noipa))
#define RARELY(condition) __builtin_expect_with_probability(condition, 1, 0.001)

KEEP uint64_t triple(uint64_t x) { return x * 3; }

KEEP long idle_extension(const uint8_t *p, long n) {
  int parity = 0;
  do {
    parity ^= *p++;
  } while (--n);
  return parity;
}

/* Only the debugger wants the upper bits of the narrow variables. */
KEEP void idle_masks(uint8_t *out, const uint32_t *in, long n) {
  uint16_t sum = 0xfedc;
  int8_t last = -3;
  do {
    const uint32_t word = *in++;
    sum += word * (uint32_t)last;
    last = (int8_t)((word >> 3) + sum);
    *out++ = sum;
  } while (--n);
}

KEEP long wide_index(const uint8_t *table, const uint16_t *in, long n) {
  long sum = 0;
  unsigned hash = 5;
  do {
    const unsigned next = *in++;
    hash = ((hash << 3) ^ next) & 15;
    const int step = table[hash] - table[hash + 1];
    sum += step;
  } while (--n);
  return sum;
}

KEEP void copies(uint16_t *p, long n, uint32_t window) {
  do {
    const uint32_t old = *--p;
    const uint16_t moved = old >= window ? old - window : 0;
    *p = moved;
  } while (--n);
}

KEEP uint32_t folded_sum(uint32_t *table, long index, uint32_t value) {
  const long offset = index * 4;
  uint32_t *p = (uint32_t *)((char *)table + offset);
  const uint32_t old = p[1];
  p[2] = value;
  return old + p[0];
}

/* Once its register is reused, the index is known only as a field of `key`. */
KEEP uint32_t looked_up(const uint8_t *table, long *out, uint32_t key) {
  const uint32_t index = key >> 21 & 7;
  const uint32_t next = index + 1;
  *out = table[index] + table[next] * next;
  return key;
}

KEEP uint64_t packed(uint64_t a, uint64_t b, uint64_t c) {
  const uint64_t high = a << 20;
  const uint64_t field = b & 0x3ff;
  const uint64_t middle = field << 10;
  const uint64_t low = c & 0x3ff;
  const uint64_t upper = high + middle;
  return upper + low;
}

KEEP uint64_t rotated(const uint32_t *in, long n) {
  uint64_t sum = 0;
  do {
    const uint32_t word = *in++;
    const uint32_t turned = word << 7 | word >> 25;
    const uint32_t shifted = turned >> 9;
    const uint8_t byte = shifted;
    const uint64_t scaled = (uint64_t)byte << 3;
    sum ^= scaled;
    sum += turned;
  } while (--n);
  return sum;
}

KEEP uint32_t narrow_counter(const uint8_t *p, uint8_t count) {
  uint32_t sum = 1;
  while (--count) {
    sum = sum * 33 + *p++;
    if (sum == 7)
      break;
  }
  return sum;
}

KEEP long int_counter(const uint8_t *p, int count) {
  long sum = 0;
  do {
    const unsigned byte = *p++;
    if (byte == 1)
      return -1;
    sum += byte;
    count--;
  } while (count != 0);
  return sum;
}

/* Two ways back to the top keep GCC from counting this loop itself. */
KEEP uint64_t chained(const uint8_t *links, uint64_t at, uint32_t budget) {
  for (;;) {
    at = links[at];
    if (__builtin_expect(at > 200, 0))
      while (links[at] > 200)
        at = links[at];
    if (__builtin_expect(at == 0, 0))
      return 0;
    if (__builtin_expect(--budget == 0, 0))
      return at * 3;
  }
}

KEEP uint64_t idle_mask(const uint8_t *table, uint64_t a, uint64_t b, long n) {
  uint8_t state = a & 15;
  do {
    const uint8_t nibble = table[state] >> 4;
    state = nibble ^ (b & 15);
  } while (--n);
  return state;
}

KEEP uint64_t two_signs(uint64_t a, uint64_t b, uint64_t *out) {
  const uint64_t difference = a - b;
  *out = difference;
  if ((int64_t)a < (int64_t)b)
    return difference * a;
  return difference / (a == b ? 3 : b | 1);
}

KEEP void three_ways(long *out, long a, long b) {
  const long difference = a - b;
  if (a < 10)
    out[0] = difference;
  else if (a == 10)
    out[1] = b;
  else if (a < b)
    out[2] = a;
  else if ((unsigned long)a == (unsigned long)b)
    out[3] = 1;
}

KEEP uint64_t tested_byte(uint32_t a, uint32_t b) {
  const uint32_t sum = a + b;
  const uint8_t low = sum;
  if (low == 0)
    return triple(a);
  return b;
}

KEEP uint64_t sunk(const uint32_t *p, uint32_t limit, uint32_t *out) {
  const uint32_t at = *p;
  const uint64_t next = at + 2;
  *out = at;
  if (limit < at)
    return triple(at);
  return ((const uint8_t *)p)[next] + (limit - at);
}

KEEP long hoisted(const long *const *p, const long *table, unsigned long i) {
  const long first = **p;
  if (RARELY(first == 0))
    return (long)triple(i);
  const unsigned long offset = i * 8;
  const long found = *(const long *)((const char *)table + offset);
  return found;
}

/* GCC's schedulers leave this in the source's order, for a CPU that keeps to it. */
#ifdef __powerpc__
__attribute__((target("tune=a2")))
#endif
__attribute__((optimize("no-schedule-insns", "no-schedule-insns2"))) KEEP void
reordered(long *restrict out, const long *restrict in, long a, long b) {
  long x = a + b;
  out[0] = x;
  x = in[0] * 77777;
  out[1] = x + 1;
  x = in[1] * in[1];
  const long y = x * 99999;
  out[2] = y + 2;
  x = in[2] ^ a;
  out[3] = x * b;
}

int main(void) {
  static const uint8_t bytes[] = {200, 17, 99,  3,  250, 128, 77, 41, 9,
                                  180, 66, 213, 30, 145, 8,   91, 222};
  static const uint8_t links[] = {0, 3, 4, 2, 1};
  static const uint32_t near[] = {3, 0x12345678};
  static const long longs[] = {0, -41, 1234567, 987};
  uint32_t words[] = {0x9e3779b9, 0x7f4a7c15, 0xf39cc060, 0x5cedc834};
  uint16_t halves[] = {0xbeef, 0x1234, 0x8001};
  const long *nonzero = &longs[1];
  const long *zero = &longs[0];
  uint8_t small[3];
  uint32_t word;
  uint64_t wide;
  long out[4];

  idle_extension(bytes, 3);
  idle_masks(small, words, 3);
  wide_index(bytes, halves, 3);
  copies(halves + 3, 3, 0x4000);
  folded_sum(words, 1, 0xcafef00d);
  packed(0x0123456789abcdef, 0xfedcba9876543210, 0x0f1e2d3c4b5a6978);
  looked_up(bytes, out, 0x9eb779b9);
  rotated(words, 3);
  narrow_counter(bytes, 4);
  int_counter(bytes, 3);
  chained(links, 1, 3);
  idle_mask(bytes, 0x1234, 0x5679, 3);
  two_signs(77, 1000, &wide);
  two_signs(1000, 77, &wide);
  for (long a = 9; a < 13; a++)
    three_ways(out, a, 12);
  tested_byte(0x89abcd80, 0x12345680);
  tested_byte(0x89abcd81, 0xf2345680);
  sunk(near, 9, &word);
  sunk(near, 2, &word);
  hoisted(&nonzero, longs, 3);
  hoisted(&zero, longs, 2);
  reordered(out, longs + 1, 1001, -7);
  return 0;
}
