#include "options/options.h"
#include "unit/test.h"

static struct options parsed(const char *key, const char *value) {
  struct options options = options_default();
  struct options_error error;
  CHECK(options_parse(&options, key, value, &error));
  return options;
}

static bool is_refused(const char *key, const char *value, const char *words) {
  struct options options = options_default();
  struct options_error error;
  return !options_parse(&options, key, value, &error) && strstr(error.message, words);
}

static void passes_are_any_subset(void) {
  CHECK_EQUAL(options_default().passes,
              OPTION_PASS_ROTATE | OPTION_PASS_EXTEND | OPTION_PASS_COMPARE | OPTION_PASS_SCHEDULE);
  CHECK_EQUAL(parsed("passes", "compare").passes, OPTION_PASS_COMPARE);
  CHECK_EQUAL(parsed("Passes", "Schedule, rotate,").passes,
              OPTION_PASS_SCHEDULE | OPTION_PASS_ROTATE);
  CHECK_EQUAL(parsed("passes", "").passes, 0);
  CHECK(is_refused("passes", "extend,rot", "'rot'"));
  CHECK(is_refused("passes", "rotates", "rotate, extend, compare, schedule"));
  CHECK(is_refused("passes", NULL, "needs a value"));
}

static void limit_is_a_whole_number(void) {
  CHECK_EQUAL(parsed("limit", "0").edit_limit, 0);
  CHECK_EQUAL(parsed("limit", "010").edit_limit, 10);
  static const char *const bad[] = {"", "-1", "+1", " 1", "1x", "1.5", "18446744073709551616"};
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
    CHECK(is_refused("limit", bad[i], "whole number"));
}

static void switches_take_no_value(void) {
  CHECK(parsed("disable", NULL).disabled);
  CHECK(parsed("help", NULL).wants_help);
  CHECK(parsed("version", NULL).wants_version);
  CHECK(!parsed("version", NULL).disabled);
  CHECK(is_refused("disable", "0", "takes no value"));
  CHECK(parsed("check", "abort").refusal_is_error);
  CHECK(is_refused("check", "off", "only 'abort'"));
}

static void descriptions_add_up_to_a_limit(void) {
  struct options options = options_default();
  struct options_error error;
  for (int i = 0; i < OPTIONS_MAX_DESCS; i++)
    CHECK(options_parse(&options, "desc", i ? "later" : "first", &error));
  CHECK_STRING(options.desc_paths[0], "first");
  CHECK(!options_parse(&options, "desc", "one more", &error));
  CHECK(is_refused("desc", "", "name of a file"));
}

static void unknown_argument_lists_the_known(void) {
  char long_key[4096] = {0};
  memset(long_key, '%', sizeof long_key - 1);
  CHECK(is_refused(long_key, NULL,
                   "passes=LIST, disable, desc=FILE, limit=N, check=abort, report=DIR, "
                   "bisect=DIR, help, version"));
}

int main(void) {
  RUN(passes_are_any_subset);
  RUN(limit_is_a_whole_number);
  RUN(switches_take_no_value);
  RUN(descriptions_add_up_to_a_limit);
  RUN(unknown_argument_lists_the_known);
  return test_status();
}
