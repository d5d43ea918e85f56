/* Calls functions of three words on every triple of edge values, and prints a hash for each. A
 * test compares that with the output of a build without the plugin: see prints-as-stock. */
#ifndef ISAOPT_DG_EXERCISE_H
#define ISAOPT_DG_EXERCISE_H

#include "test.h"

#define SUBJECT(name) KEEP uint64_t name(uint64_t a, uint64_t b, uint64_t c)
#define EXERCISE(name) exercise(#name, name)

KEEP static void exercise(const char *name, uint64_t (*subject)(uint64_t, uint64_t, uint64_t)) {
  static const uint64_t edges[] = {0,
                                   1,
                                   2,
                                   0x80,
                                   0x1ff,
                                   0x8000,
                                   0x7fffffff,
                                   0x80000000,
                                   0xffffffff,
                                   0x100000000,
                                   0x180000001,
                                   0x123456789abcdef1,
                                   0x7fffffffffffffff,
                                   0x8000000000000000,
                                   0xedcba98765432110,
                                   0xffffffff00000000,
                                   0xffffffff80000000,
                                   0xffffffffffffffff};
  enum { COUNT = sizeof edges / sizeof *edges };
  uint64_t hash = 0;
  for (unsigned i = 0; i < COUNT * COUNT * COUNT; i++) {
    hash ^= subject(edges[i % COUNT], edges[i / COUNT % COUNT], edges[i / COUNT / COUNT]);
    hash = (hash << 23 | hash >> 41) * 0x9e3779b97f4a7c15 + 1;
  }
  __builtin_printf("%s %llx\n", name, (unsigned long long)hash);
}

#endif
