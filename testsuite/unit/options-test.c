#include "options/settings.h"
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
              OPTION_PASS_ROTATE | OPTION_PASS_EXTEND | OPTION_PASS_COMPARE | OPTION_PASS_SCHEDULE |
                  OPTION_PASS_REGISTERS | OPTION_PASS_LOOP | OPTION_PASS_MEMORY);
  CHECK_EQUAL(parsed("passes", "compare").passes, OPTION_PASS_COMPARE);
  CHECK_EQUAL(parsed("Passes", "Schedule, rotate,").passes,
              OPTION_PASS_SCHEDULE | OPTION_PASS_ROTATE);
  CHECK(is_refused("passes", "", "names no pass"));
  CHECK(is_refused("passes", ",", "use -fplugin-arg-isaopt-disable"));
  CHECK(is_refused("passes", " , ,", "the passes are rotate, "));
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
  char names[OPTIONS_MAX_DESCS][2] = {0};
  for (int i = 0; i < OPTIONS_MAX_DESCS; i++) {
    names[i][0] = (char)('A' + i);
    CHECK(options_parse(&options, "desc", names[i], &error));
  }
  CHECK_STRING(options.desc_paths[0], "A");
  CHECK(options_parse(&options, "desc", "A", &error)); /* The same file counts once. */
  CHECK(!options_parse(&options, "desc", "one more", &error));
  CHECK(is_refused("desc", "", "name of a file"));
}

static void unknown_argument_lists_the_known(void) {
  char long_key[4096] = {0};
  memset(long_key, '%', sizeof long_key - 1);
  CHECK(is_refused(long_key, NULL,
                   "passes=LIST, disable, desc=FILE, limit=N, check=abort, report=DIR, "
                   "measure=no, bisect=DIR, help, version"));
}

static struct settings *settings_for(const char *key, const char *value) {
  const struct options options = parsed(key, value);
  return settings_create(&options, "z");
}

static void a_files_limit_counts_its_own_edits(void) {
  struct desc_error error;
  struct settings *file = settings_for("limit", "5"), *link = settings_for("limit", "20");
  const char *record = settings_record(file, &error);
  CHECK_EQUAL(settings_select(link, &record, 1, 0)->edit_limit, 5);
  CHECK_EQUAL(settings_select(link, NULL, 0, 2)->edit_limit, 20);
  CHECK_EQUAL(settings_select(link, &record, 1, 10)->edit_limit, 13);
  CHECK_EQUAL(settings_select(link, NULL, 0, 11)->edit_limit, 20);
  CHECK_EQUAL(settings_select(link, &record, 1, 19)->edit_limit, 20);
  settings_destroy(file);
  settings_destroy(link);
}

static void an_unreadable_record_allows_no_pass(void) {
  struct desc_error error;
  struct settings *link = settings_for("check", "abort");
  CHECK_STRING(settings_record(link, &error), "");
  static const char *const bad[] = {"",         "x",          "15 9 more", "15 9 4:a/abc",
                                    "15 9 1:a", "15 9 1:a/bc"};
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
    CHECK_EQUAL(settings_select(link, &bad[i], 1, 0)->passes, 0);
  static const char *const good[] = {"3 9 3:a/abc", "6 9"};
  CHECK_EQUAL(settings_select(link, good, 2, 0)->passes, 2);
  settings_destroy(link);
}

int main(void) {
  RUN(passes_are_any_subset);
  RUN(limit_is_a_whole_number);
  RUN(switches_take_no_value);
  RUN(descriptions_add_up_to_a_limit);
  RUN(unknown_argument_lists_the_known);
  RUN(a_files_limit_counts_its_own_edits);
  RUN(an_unreadable_record_allows_no_pass);
  return test_status();
}
