/* `isaopt report`. */
#include "support/bits.h"
#include "tool/command.h"
#include "tool/report/summary.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TOP = 20 };

static const struct format {
  const char *name, *suffix;
  void (*print)(FILE *out, const struct summary *summary, const struct report_style *style);
} formats[] = {
    {"text", ".txt", print_text_report},
    {"json", ".json", print_json_report},
    {"html", ".html", print_html_report},
};

struct request {
  const struct format *format;
  const char *output;
  struct report_style style;
};

static const struct format *format_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(formats); i++)
    if (strcasecmp(name, formats[i].name) == 0)
      return &formats[i];
  fprintf(stderr, "isaopt: the format is text, json or html, not '%s'\n", name);
  return NULL;
}

static const struct format *format_for(const char *output) {
  const char *suffix = output ? strrchr(output, '.') : NULL;
  for (size_t i = 0; suffix && i < COUNT_OF(formats); i++)
    if (strcasecmp(suffix, formats[i].suffix) == 0)
      return &formats[i];
  return &formats[0];
}

static bool parse_top(const char *text, size_t *top) {
  char *end = NULL;
  *top = strtoul(text, &end, 10);
  if (isdigit((unsigned char)*text) && !*end)
    return true;
  fprintf(stderr, "isaopt: --top needs a whole number, not '%s'\n", text);
  return false;
}

static bool take_option(struct request *request, int option) {
  switch (option) {
  case 'f':
    return (request->format = format_named(optarg)) != NULL;
  case 'o':
    request->output = optarg;
    return true;
  case 't':
    return parse_top(optarg, &request->style.top);
  case 'e':
    request->style.lists_edits = true;
    return true;
  default:
    return false;
  }
}

static bool print(const struct request *request, const struct summary *summary) {
  const struct format *format = request->format ? request->format : format_for(request->output);
  FILE *out = request->output ? fopen(request->output, "w") : stdout;
  if (out)
    format->print(out, summary, &request->style);
  if (out == stdout)
    return true;
  const bool is_whole = out && !ferror(out);
  if (out && fclose(out) == 0 && is_whole)
    return true;
  fprintf(stderr, "isaopt: cannot write %s: %s\n", request->output, strerror(errno));
  return false;
}

static bool report(const struct request *request, struct record_set *set, char **paths) {
  bool is_sound = true;
  for (char **path = paths; *path; path++)
    is_sound &= record_read(set, *path, stderr);
  if (!is_sound)
    return false;
  if (!set->unit_count) {
    fprintf(stderr,
            "isaopt: %s holds no reports; build with -fplugin-arg-isaopt-report= and its full "
            "path\n",
            paths[0]);
    return false;
  }
  const struct summary summary = summarise(set);
  return print(request, &summary);
}

int report_command(int argc, char **argv) {
  static const struct option options[] = {{"format", required_argument, NULL, 'f'},
                                          {"output", required_argument, NULL, 'o'},
                                          {"top", required_argument, NULL, 't'},
                                          {"edits", no_argument, NULL, 'e'},
                                          {0}};
  struct request request = {.style.top = DEFAULT_TOP};
  for (int option; (option = getopt_long(argc, argv, "o:", options, NULL)) != -1;)
    if (!take_option(&request, option))
      return EXIT_USAGE;
  if (optind == argc)
    return EXIT_USAGE;
  struct record_set set = {.arena = arena_create()};
  const bool is_done = report(&request, &set, argv + optind);
  arena_destroy(set.arena);
  return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
