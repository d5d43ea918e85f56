/* `isaopt report`. */
#include "support/bits.h"
#include "tool/command.h"
#include "tool/report/summary.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* What getopt gives for an argument that is no option. */
enum { DIRECTORY = 1 };

static const struct format {
  const char *name, *suffix;
  void (*print)(FILE *out, const struct report *report);
} formats[] = {
    {"text", ".txt", print_text_report},
    {"json", ".json", print_json_report},
    {"html", ".html", print_html_report},
};

struct request {
  struct arena *arena;
  const struct format *format;
  const char *target;
  struct names outputs;
  struct report report;
  struct package *packages;
  size_t package_count;
  const char *first_input;
  bool has_bad_input;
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

bool parse_top(const char *text, size_t *top) {
  char *end = NULL;
  *top = strtoul(text, &end, 10);
  if (isdigit((unsigned char)*text) && !*end)
    return true;
  fprintf(stderr, "isaopt: --top needs a whole number, not '%s'\n", text);
  return false;
}

static void begin_package(struct request *request, const char *name) {
  ARENA_APPEND(request->arena, request->packages, request->package_count) =
      (struct package){name, .records.arena = request->arena};
}

static void read_input(struct request *request, int option, const char *path) {
  if (!request->package_count)
    begin_package(request, "");
  struct package *package = &request->packages[request->package_count - 1];
  request->first_input = request->first_input ? request->first_input : path;
  package->has_binaries |= option == 'b';
  package->has_baseline |= option == 'B';
  struct binary_list *list = option == 'b'   ? &package->binaries
                             : option == 'B' ? &package->baseline
                                             : &package->symbols;
  request->has_bad_input |= option == DIRECTORY ? !record_read(&package->records, path, stderr)
                                                : !tree_read(request->arena, path, list);
}

static bool take_option(struct request *request, int option) {
  switch (option) {
  case 'f':
    return (request->format = format_named(optarg)) != NULL;
  case 'o':
    ARENA_APPEND(request->arena, request->outputs.items, request->outputs.count) = optarg;
    return true;
  case 't':
    request->report.has_top = true;
    return parse_top(optarg, &request->report.top);
  case 'e':
    request->report.lists_edits = true;
    return true;
  case 'T':
    request->target = optarg;
    return true;
  case 'p':
    begin_package(request, optarg);
    return true;
  case DIRECTORY:
  case 'b':
  case 'B':
  case 's':
    read_input(request, option, optarg);
    return true;
  default:
    return false;
  }
}

static bool is_complete(const struct request *request) {
  for (size_t i = 0; i < request->package_count; i++) {
    const struct package *package = &request->packages[i];
    if (!package->has_binaries && (package->has_baseline || package->symbols.count)) {
      fputs("isaopt: --baseline and --symbols need --binaries, for the same package\n", stderr);
      return false;
    }
  }
  return request->first_input;
}

static bool print(const struct request *request, const char *output) {
  const struct format *format = request->format ? request->format : format_for(output);
  FILE *out = output ? fopen(output, "w") : stdout;
  if (out)
    format->print(out, &request->report);
  if (out == stdout)
    return true;
  const bool is_whole = out && !ferror(out);
  if (out && fclose(out) == 0 && is_whole)
    return true;
  fprintf(stderr, "isaopt: cannot write %s: %s\n", output, strerror(errno));
  return false;
}

static bool explain_emptiness(const struct request *request, const struct names *targets) {
  if (!targets->count) {
    fprintf(stderr,
            "isaopt: %s holds no reports, or only those of configure's probes; build with "
            "-fplugin-arg-isaopt-report= and its full path\n",
            request->first_input);
    return false;
  }
  fprintf(stderr, "isaopt: nothing was built for '%s', but for", request->target);
  for (size_t i = 0; i < targets->count; i++) {
    fputs(i ? ", " : " ", stderr);
    print_plainly(stderr, targets->items[i]);
  }
  fputc('\n', stderr);
  return false;
}

static bool report(struct request *request) {
  struct names targets = {0};
  for (size_t i = 0; i < request->package_count; i++)
    package_list_targets(&request->packages[i], &targets);
  struct summary *summaries = NULL;
  for (size_t i = 0; i < targets.count; i++)
    if (!request->target || strcasecmp(request->target, targets.items[i]) == 0)
      ARENA_APPEND(request->arena, summaries, request->report.count) =
          summarise(request->packages, request->package_count, targets.items[i]);
  request->report.summaries = summaries;
  if (!summaries)
    return explain_emptiness(request, &targets);
  bool is_written = request->outputs.count || print(request, NULL);
  for (size_t i = 0; i < request->outputs.count; i++)
    is_written &= print(request, request->outputs.items[i]);
  return is_written;
}

static int run(struct request *request, int argc, char **argv) {
  static const struct option options[] = {
      {"format", required_argument, NULL, 'f'},   {"output", required_argument, NULL, 'o'},
      {"top", required_argument, NULL, 't'},      {"edits", no_argument, NULL, 'e'},
      {"target", required_argument, NULL, 'T'},   {"package", required_argument, NULL, 'p'},
      {"binaries", required_argument, NULL, 'b'}, {"baseline", required_argument, NULL, 'B'},
      {"symbols", required_argument, NULL, 's'},  {0}};
  for (int option; (option = getopt_long(argc, argv, "-o:", options, NULL)) != -1;)
    if (!take_option(request, option))
      return EXIT_USAGE;
  for (; optind < argc; optind++)
    read_input(request, DIRECTORY, argv[optind]);
  if (!is_complete(request))
    return EXIT_USAGE;
  return !request->has_bad_input && report(request) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int report_command(int argc, char **argv) {
  struct request request = {arena_create(), .report.top = DEFAULT_TOP};
  const int status = run(&request, argc, argv);
  arena_destroy(request.arena);
  return status;
}
