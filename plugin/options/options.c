#include "options/options.h"

#include "passes/passes.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define PREFIX "-fplugin-arg-isaopt-"
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* In the order of enum option_pass. */
static const char *const pass_names[] = {"rotate",    "extend", "compare", "schedule",
                                         "registers", "loop",   "memory"};

/* Adds to the message, and gives false. */
__attribute__((format(printf, 2, 3))) static bool complain(struct options_error *error,
                                                           const char *format, ...) {
  const size_t used = strlen(error->message);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
  va_end(arguments);
  return false;
}

static unsigned pass_named(const char *name, size_t length) {
  for (size_t i = 0; i < COUNT_OF(pass_names); i++)
    if (strlen(pass_names[i]) == length && strncasecmp(name, pass_names[i], length) == 0)
      return 1U << i;
  return 0;
}

static bool list_passes(struct options_error *error) {
  for (size_t i = 0; i < COUNT_OF(pass_names); i++)
    complain(error, "%s%s", i ? ", " : "; the passes are ", pass_names[i]);
  return false;
}

static bool parse_passes(struct options *options, const char *value, struct options_error *error) {
  static const char separators[] = ", ";
  options->passes = 0;
  for (const char *name = value + strspn(value, separators); *name;
       name += strspn(name, separators)) {
    const size_t length = strcspn(name, separators);
    const unsigned pass = pass_named(name, length);
    if (!pass) {
      complain(error, "unknown pass '%.*s' in " PREFIX "passes", (int)(length < 64 ? length : 64),
               name);
      return list_passes(error);
    }
    options->passes |= pass;
    name += length;
  }
  if (options->passes)
    return true;
  complain(error, PREFIX "passes names no pass; to run none, use " PREFIX "disable");
  return list_passes(error);
}

static bool parse_desc(struct options *options, const char *value, struct options_error *error) {
  if (!*value)
    return complain(error, PREFIX "desc needs the name of a file");
  /* A specs file that is read twice gives its arguments twice. */
  for (size_t i = 0; i < options->desc_count; i++)
    if (strcmp(options->desc_paths[i], value) == 0)
      return true;
  if (options->desc_count == OPTIONS_MAX_DESCS)
    return complain(error, PREFIX "desc may be given at most %d times", OPTIONS_MAX_DESCS);
  options->desc_paths[options->desc_count++] = value;
  return true;
}

static bool parse_limit(struct options *options, const char *value, struct options_error *error) {
  char *end = NULL;
  errno = 0;
  options->edit_limit = strtoull(value, &end, 10);
  if (!isdigit((unsigned char)*value) || *end || errno)
    return complain(error, PREFIX "limit needs a whole number from 0 to 2^64-1, not '%.64s'",
                    value);
  return true;
}

static bool parse_check(struct options *options, const char *value, struct options_error *error) {
  if (strcasecmp(value, "abort") != 0)
    return complain(error, PREFIX "check takes only 'abort', not '%.64s'", value);
  options->refusal_is_error = true;
  return true;
}

static bool parse_report(struct options *options, const char *value, struct options_error *error) {
  options->report_folder = value;
  return *value || complain(error, PREFIX "report needs the name of a directory");
}

static bool parse_measure(struct options *options, const char *value, struct options_error *error) {
  options->measures = strcasecmp(value, "yes") == 0;
  return options->measures || strcasecmp(value, "no") == 0 ||
         complain(error, PREFIX "measure takes 'yes' or 'no', not '%.64s'", value);
}

static bool parse_bisect(struct options *options, const char *value, struct options_error *error) {
  options->bisect_folder = value;
  return *value || complain(error, PREFIX "bisect needs the name of a directory");
}

static const struct argument {
  const char *key;
  const char *value; /* As help shows it. Null for a switch. */
  bool (*parse)(struct options *options, const char *value, struct options_error *error);
  size_t switch_offset;
  const char *help;
} arguments[] = {
    {"passes", "=LIST", parse_passes, 0,
     "run only these of rotate,extend,compare,schedule,registers,loop,memory"},
    {"disable", NULL, NULL, offsetof(struct options, disabled), "change nothing"},
    {"desc", "=FILE", parse_desc, 0, "override the built-in descriptions; may be repeated"},
    {"limit", "=N", parse_limit, 0, "make only the first N edits of each unit"},
    {"check", "=abort", parse_check, 0, "make an edit that the checker refuses an error"},
    {"report", "=DIR", parse_report, 0, "record each unit's edits in DIR, for 'isaopt report'"},
    {"measure", "=no", parse_measure, 0,
     "spare report= the second compilation that measures savings"},
    {"bisect", "=DIR", parse_bisect, 0,
     "make only the edits that a running 'isaopt bisect' allows"},
    {"help", NULL, NULL, offsetof(struct options, wants_help), "print this text"},
    {"version", NULL, NULL, offsetof(struct options, wants_version), "print the version"},
};

static const char *value_form(const struct argument *argument) {
  return argument->value ? argument->value : "";
}

static bool parse_argument(const struct argument *argument, struct options *options,
                           const char *value, struct options_error *error) {
  if (argument->parse && !value)
    return complain(error, PREFIX "%s needs a value, as in %s%s", argument->key, argument->key,
                    argument->value);
  if (argument->parse)
    return argument->parse(options, value, error);
  if (value)
    return complain(error, PREFIX "%s takes no value", argument->key);
  *(bool *)((char *)options + argument->switch_offset) = true;
  return true;
}

struct options options_default(void) {
  return (struct options){
      .passes = (1U << COUNT_OF(pass_names)) - 1, .measures = true, .edit_limit = UINT64_MAX};
}

bool options_parse(struct options *options, const char *key, const char *value,
                   struct options_error *error) {
  error->message[0] = '\0';
  for (size_t i = 0; i < COUNT_OF(arguments); i++)
    if (strcasecmp(key, arguments[i].key) == 0)
      return parse_argument(&arguments[i], options, value, error);
  complain(error, "unknown argument " PREFIX "%.64s; the arguments are ", key);
  for (size_t i = 0; i < COUNT_OF(arguments); i++)
    complain(error, "%s%s%s", i ? ", " : "", arguments[i].key, value_form(&arguments[i]));
  return false;
}

void options_print_help(FILE *out) {
  fputs("isaopt shortens and reorders code for POWER and z/Architecture.\n\n"
        "Arguments, each after " PREFIX ":\n",
        out);
  for (size_t i = 0; i < COUNT_OF(arguments); i++)
    fprintf(out, "  %s%-*s%s\n", arguments[i].key, 14 - (int)strlen(arguments[i].key),
            value_form(&arguments[i]), arguments[i].help);
  fputs("\n__attribute__((no_isaopt)) exempts a function.\n"
        "-fopt-info-optimized names each edit by its rewrite.\n\nRewrites:\n",
        out);
  print_rewrites(out);
}
