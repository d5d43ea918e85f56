/* The checker on padding and on ranges of saved registers: each rule kept and broken. */
#include "check/settings.h"
#include "unit/test.h"

static bool may_become(unsigned alignment, unsigned limit, unsigned new_alignment,
                       unsigned new_limit) {
  return !check_padding((struct padding){alignment, limit},
                        (struct padding){new_alignment, new_limit});
}

static void padding_only_shrinks(void) {
  CHECK(may_become(16, 15, 16, 7));
  CHECK(may_become(32, 31, 32, 0));
  CHECK(may_become(32, 31, 16, 15));
  CHECK(!may_become(16, 7, 16, 8));
  CHECK(!may_become(16, 15, 32, 16));
  /* A lower alignment pads where the higher one gave up. */
  CHECK(!may_become(32, 7, 16, 7));
}

/* r7 and r10 are written, and r12 is the user's. */
static const struct save_duties duties = {1 << 7 | 1 << 10, 1 << 12, 8, 16, 128};

static const char *verdict(struct register_range stored, struct register_range loaded) {
  const char *reason = check_saves(&duties, stored, loaded);
  return reason ? reason : "accepted";
}

static const char *verdict_on(int first, int last, int offset) {
  const struct register_range range = {first, last, offset};
  return verdict(range, range);
}

static void a_range_has_the_preserved_and_no_shared(void) {
  CHECK_STRING(verdict_on(7, 10, 56), "accepted");
  CHECK_STRING(verdict_on(6, 11, 48), "accepted");
  CHECK_STRING(verdict_on(8, 10, 64), "a preserved register is not restored");
  CHECK_STRING(verdict_on(7, 9, 56), "a preserved register is not restored");
  CHECK_STRING(verdict_on(7, 12, 56), "a register of the user's is restored");
}

static void a_range_lies_in_the_area(void) {
  static const char OUTSIDE[] = "registers are saved outside the area that the caller lends";
  CHECK_STRING(verdict_on(7, 10, 16), "accepted");
  CHECK_STRING(verdict_on(7, 10, 96), "accepted");
  CHECK_STRING(verdict_on(7, 10, 8), OUTSIDE);
  CHECK_STRING(verdict_on(7, 10, 104), OUTSIDE);
}

static void loads_find_what_was_stored(void) {
  static const char ELSEWHERE[] = "a register is restored from where it was not saved";
  const struct register_range stored = {6, 10, 48};
  CHECK_STRING(verdict(stored, (struct register_range){7, 10, 56}), "accepted");
  CHECK_STRING(verdict(stored, (struct register_range){7, 10, 48}), ELSEWHERE);
  CHECK_STRING(verdict(stored, (struct register_range){7, 11, 56}), ELSEWHERE);
  CHECK_STRING(verdict(stored, (struct register_range){5, 10, 40}), ELSEWHERE);
}

int main(void) {
  RUN(padding_only_shrinks);
  RUN(a_range_has_the_preserved_and_no_shared);
  RUN(a_range_lies_in_the_area);
  RUN(loads_find_what_was_stored);
  return test_status();
}
