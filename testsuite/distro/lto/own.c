/* The file that has arguments of its own, with a function for each way in which GCC copies code. */
#include "shared.h"

ENTRY unsigned own_plain(unsigned a, unsigned b, unsigned c) { return PACK(a, b, c, 1); }
ENTRY long own_extends(const unsigned char *bytes, long count) { XOR_BYTES(bytes, count); }

unsigned own_small(unsigned a, unsigned b, unsigned c) { return PACK(a, b, c, 2); }
ENTRY unsigned own_inlines_other(unsigned a, unsigned b, unsigned c) {
  return other_small(a, b, c) * 3;
}

APART unsigned own_twin(unsigned a, unsigned b, unsigned c) { return PACK(a, b, c, 3); }

static APART unsigned own_constant(unsigned a, unsigned b, unsigned c, unsigned salt) {
  return PACK(a, b, c, salt);
}

static APART unsigned own_pointer(const unsigned *a, unsigned b, unsigned c) {
  return PACK(*a, b, c, 4);
}

void elsewhere(unsigned value);
#define FOUR_CALLS(a) elsewhere(a), elsewhere((a) + 1), elsewhere((a) + 2), elsewhere((a) + 3)

static unsigned own_split(unsigned a, unsigned b, unsigned c) {
  if (__builtin_expect(a < b, 1))
    return 0;
  FOUR_CALLS(a), FOUR_CALLS(b), FOUR_CALLS(c);
  return PACK(a, b, c, 5);
}

ENTRY unsigned own_calls_clones(unsigned a, unsigned b, unsigned c) {
  return own_pointer(&a, b, c) + own_constant(a, b, c, 6) + own_split(a, b, c) + own_split(c, a, b);
}

ENTRY void own_parallel(unsigned *values) {
#pragma omp parallel
  values[0] = PACK(values[1], values[2], values[3], 7);
}

ENTRY void own_loop(unsigned *restrict out, const unsigned *restrict in, unsigned b, long count) {
  for (long i = 0; i < count; i++)
    out[i] = PACK(in[i], b, in[i] >> 9, 8);
}

__attribute__((constructor)) static void own_constructor(void) {
  state[0] = PACK(state[1], state[2], state[3], 9);
}
