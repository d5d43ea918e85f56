/* Unit tests. A test program calls RUN for each of its cases and returns test_status(). */
#ifndef ISAOPT_UNIT_TEST_H
#define ISAOPT_UNIT_TEST_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEST_MESSAGE_LIMIT = 20 };

static inline unsigned *test_failures(void) {
  static unsigned count;
  return &count;
}

/* Counts a failure, and says whether to describe it: a property test may fail a million times. */
static inline bool test_fail(const char *file, int line) {
  if (++*test_failures() > TEST_MESSAGE_LIMIT)
    return false;
  printf("%s:%d: ", file, line);
  return true;
}

static inline bool test_check(bool holds, const char *text, const char *file, int line) {
  if (!holds && test_fail(file, line))
    printf("%s is false\n", text);
  return holds;
}

static inline bool test_equal(uint64_t got, uint64_t want, const char *text, const char *file,
                              int line) {
  if (got != want && test_fail(file, line))
    printf("%s is %#" PRIx64 ", not %#" PRIx64 "\n", text, got, want);
  return got == want;
}

static inline bool test_string(const char *got, const char *want, const char *text,
                               const char *file, int line) {
  const bool same = got && strcmp(got, want) == 0;
  if (!same && test_fail(file, line))
    printf("%s is \"%s\", not \"%s\"\n", text, got ? got : "(null)", want);
  return same;
}

static inline void test_run(void (*test)(void), const char *name) {
  const unsigned before = *test_failures();
  test();
  printf("%s: %s\n", *test_failures() == before ? "PASS" : "FAIL", name);
  fflush(stdout);
}

static inline int test_status(void) { return *test_failures() ? EXIT_FAILURE : EXIT_SUCCESS; }

/* Each check gives whether it held, and the case goes on either way. */
#define CHECK(condition) test_check((condition), #condition, __FILE__, __LINE__)
#define CHECK_EQUAL(got, want) test_equal((got), (want), #got, __FILE__, __LINE__)
#define CHECK_STRING(got, want) test_string((got), (want), #got, __FILE__, __LINE__)
#define RUN(test) test_run(test, #test)

/* SplitMix64. Any state is a good seed: struct random random = {1}; */
struct random {
  uint64_t state;
};

static inline uint64_t random_next(struct random *random) {
  uint64_t mixed = random->state += UINT64_C(0x9e3779b97f4a7c15);
  mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
  return mixed ^ (mixed >> 31);
}

static inline uint64_t random_below(struct random *random, uint64_t bound) {
  return random_next(random) % bound;
}

/* Half of the time a value next to a power of two or its negation, where arithmetic breaks. */
static inline uint64_t random_edgy(struct random *random) {
  if (random_below(random, 2))
    return random_next(random);
  const uint64_t power = UINT64_C(1) << random_below(random, 64);
  const uint64_t near = power + random_below(random, 3) - 1;
  return random_below(random, 2) ? near : -near;
}

#endif
