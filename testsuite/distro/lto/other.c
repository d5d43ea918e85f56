/* The file that has no arguments of its own. */
#include "shared.h"

__attribute__((visibility("default"))) unsigned state[4];

ENTRY unsigned other_plain(unsigned a, unsigned b, unsigned c) { return PACK(a, b, c, 11); }

unsigned other_small(unsigned a, unsigned b, unsigned c) { return PACK(a, b, c, 12); }
ENTRY unsigned other_inlines_own(unsigned a, unsigned b, unsigned c) {
  return own_small(a, b, c) * 3;
}

static unsigned between(unsigned a, unsigned b, unsigned c) { return own_small(a, b, c) * 5; }
ENTRY unsigned other_inlines_own_deeply(unsigned a, unsigned b, unsigned c) {
  return between(a, b, c) + 1;
}

/* GCC would merge this with own_twin. */
APART unsigned other_twin(unsigned a, unsigned b, unsigned c) { return PACK(a, b, c, 3); }
ENTRY unsigned other_calls_twins(unsigned a, unsigned b, unsigned c) {
  return own_twin(a, b, c) * other_twin(c, b, a);
}

/* The link inlines both constructors into one that it makes. */
__attribute__((constructor)) static void other_constructor(void) { state[1]++; }
