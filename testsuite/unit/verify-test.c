/* The quick form of `isaopt verify`, under the sanitizers. */
#include "tool/verify/verify.h"
#include "unit/test.h"

static void rules_agree_with_exact_arithmetic(void) { CHECK(verify_all(1, true)); }

int main(void) {
  RUN(rules_agree_with_exact_arithmetic);
  return test_status();
}
