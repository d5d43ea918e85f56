/* A whole build's records, summed, and the three forms that they are printed in. */
#ifndef ISAOPT_TOOL_REPORT_SUMMARY_H
#define ISAOPT_TOOL_REPORT_SUMMARY_H

#include "report/read.h"

struct tally {
  const char *name;
  const char *file; /* A function's; otherwise empty. */
  size_t edits, refusals;
  int64_t removed; /* Instructions taken out, less those put in. */
};

enum grouping { BY_PASS, BY_REWRITE, BY_FILE, BY_FUNCTION, GROUPING_COUNT };

struct table {
  const char *one, *many; /* What a row stands for: "pass", "passes". */
  struct tally *rows;     /* Those with an edit or a refusal, the most edits first. */
  size_t row_count;
};

struct summary {
  const char *root; /* The deepest folder of the build that holds every unit's source. */
  size_t units, functions, changed_functions;
  struct tally total;
  struct table tables[GROUPING_COUNT];
  struct record_function *touched; /* Functions with edits or refusals; files are from the root. */
  size_t touched_count;
};

struct summary summarise(const struct record_set *set);

#define NO_FUNCTIONS_ADVICE                                                                        \
  "The plugin saw no function. It does nothing at -O0 and -Og, and with -flto the link needs its " \
  "flags too."

struct report_style {
  size_t top; /* The most files and functions that the text lists; 0 for all. */
  bool lists_edits;
};

void print_text_report(FILE *out, const struct summary *summary, const struct report_style *style);
void print_json_report(FILE *out, const struct summary *summary, const struct report_style *style);
void print_html_report(FILE *out, const struct summary *summary, const struct report_style *style);

/* One edit as the text lists it. */
void print_edit(FILE *out, const struct record_function *function, const struct record_edit *edit);
/* With '?' for each character that a terminal would obey. */
void print_plainly(FILE *out, const char *text);

#endif
