/* Runs the parts of `isaopt verify` and keeps their score. */
#include "tool/verify/verify.h"

#include "support/arena.h"
#include "support/bits.h"

#include <inttypes.h>
#include <stdarg.h>

enum { DESCRIBED_FAILURES = 10 };

static const struct {
  const char *name;
  void (*run)(struct verifier *verifier);
} parts[] = {
    {"transfer functions", verify_transfers}, {"demanded bits", verify_demands},
    {"ranges and conditions", verify_ranges}, {"register facts", verify_registers},
    {"extension algebra", verify_extensions}, {"rotates and masks", verify_rotates},
};

void verify_that(struct verifier *verifier, bool holds, const char *format, ...) {
  verifier->cases++;
  if (holds || ++verifier->failures > DESCRIBED_FAILURES)
    return;
  va_list arguments;
  va_start(arguments, format);
  printf("wrong: ");
  vprintf(format, arguments);
  printf("\n");
  va_end(arguments);
}

uint64_t verify_below(struct verifier *verifier, unsigned bound) {
  return gmp_urandomm_ui(verifier->random, bound);
}

static uint64_t random_word(struct verifier *verifier) {
  const uint64_t high = gmp_urandomb_ui(verifier->random, 32);
  return high << 32 | gmp_urandomb_ui(verifier->random, 32);
}

uint64_t verify_value(struct verifier *verifier, unsigned width) {
  const uint64_t below_power = low_mask((unsigned)verify_below(verifier, width + 1));
  uint64_t value = 0;
  switch (verify_below(verifier, 4)) {
  case 0:
    value = random_word(verifier) & below_power;
    break;
  case 1:
    value = below_power << verify_below(verifier, width);
    break;
  case 2:
    value = below_power + verify_below(verifier, 4) - 1;
    break;
  default:
    value = verify_below(verifier, width + 2);
  }
  return (verify_below(verifier, 3) ? value : ~value) & low_mask(width);
}

bool verify_all(unsigned long seed, bool quick) {
  bool passed = true;
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    struct verifier verifier = {
        .arena = arena_create(), .exhaustive_width = quick ? 3 : 4, .trials = quick ? 300 : 20000};
    gmp_randinit_default(verifier.random);
    gmp_randseed_ui(verifier.random, seed);
    parts[i].run(&verifier);
    printf("%-26s %12" PRIu64 " cases, %" PRIu64 " wrong\n", parts[i].name, verifier.cases,
           verifier.failures);
    fflush(stdout);
    passed = passed && verifier.cases && !verifier.failures;
    gmp_randclear(verifier.random);
    arena_destroy(verifier.arena);
  }
  return passed;
}
