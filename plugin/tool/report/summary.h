/* All that was built for one target, summed, and the three forms that it is printed in. */
#ifndef ISAOPT_TOOL_REPORT_SUMMARY_H
#define ISAOPT_TOOL_REPORT_SUMMARY_H

#include "tool/report/match.h"
#include "tool/report/table.h"

#define SUMMARY_FORMAT "isaopt-summary"
enum { SUMMARY_VERSION = 1 };

/* Something that the figures leave out, or that went wrong in the build. */
struct warning {
  const char *kind, *package;
  const char *subject, *text; /* The text follows the subject in a sentence. */
};

struct summary {
  struct arena *arena;
  const char *target;
  const char *root; /* The deepest folder that holds every unit's source. */
  struct names releases, compilers, cpus;
  size_t units, functions, changed_functions;
  size_t probes, lto_units, unshipped_units; /* Units that are left out. */
  bool counts_all_compiled;                  /* Some package's binaries were not given. */
  struct tally total;
  struct table tables[GROUPING_COUNT]; /* A package's file is where its relative names start. */
  struct warning *warnings;            /* By kind. */
  struct record_function *touched;     /* Functions with edits or refusals. */
  size_t warning_count, touched_count;
};

struct summary summarise(const struct package *packages, size_t count, const char *target);

/* What a table is sorted and charted by. */
enum figure leading_figure(const struct table *table);

/* warnings.c */
void warn_of_units(struct summary *summary, const struct build *build);
void warn_of_binary(struct summary *summary, const struct build *build,
                    const struct shipped *shipped, const struct matches *matches);
void warn_of_unmeasured(struct summary *summary, const struct build *build, const char *subject);
void sort_warnings(struct summary *summary);
/* Sentences on what the figures cover. */
const char *describe_scope(const struct summary *summary);

struct report {
  const struct summary *summaries; /* One for each target. */
  size_t count;
  size_t top; /* The most rows that a long table shows; 0 for all. */
  bool has_top, lists_edits;
};

void print_text_report(FILE *out, const struct report *report);
void print_json_report(FILE *out, const struct report *report);
void print_html_report(FILE *out, const struct report *report);

/* These three print as the text does. */
void print_text_table(FILE *out, const struct table *table, size_t top);
void print_edit(FILE *out, const struct record_function *function, const struct record_edit *edit);
/* With '?' for each character that a terminal would obey. */
void print_plainly(FILE *out, const char *text);

/* The argument of --top. Says what is wrong with a bad one. */
bool parse_top(const char *text, size_t *top);
enum { DEFAULT_TOP = 20 };

#endif
