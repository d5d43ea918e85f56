/* The figures of a report, and its tables. */
#ifndef ISAOPT_TOOL_REPORT_TABLE_H
#define ISAOPT_TOOL_REPORT_TABLE_H

#include "support/arena.h"

#include <stdbool.h>

enum figure {
  EDITS,
  REFUSALS,
  REMOVED, /* Instructions taken out, less those put in. */
  CODE_BYTES,
  BYTES_SAVED,
  EXECUTED,
  EXECUTED_SAVED,
  FIGURE_COUNT
};

extern const struct figure_name {
  const char *key, *heading, *title; /* In JSON, over a column, and before a total. */
} figure_names[FIGURE_COUNT];

/* What a row is called. All but the first may be empty. */
enum label { LABEL_NAME, LABEL_FILE, LABEL_BINARY, LABEL_PACKAGE, LABEL_COUNT };
extern const char *const label_keys[LABEL_COUNT];

struct tally {
  const char *labels[LABEL_COUNT];
  int64_t figures[FIGURE_COUNT];
  bool is_known[FIGURE_COUNT];
};

struct tally tally_named(const char *name, const char *file, const char *binary,
                         const char *package);
/* Adds to one figure, which is then known. */
void tally_count(struct tally *tally, enum figure figure, int64_t amount);
void tally_add(struct tally *sum, const struct tally *part);

/* A saving as a percentage of what there would be without it. False for any other figure. */
bool tally_percent(const struct tally *tally, enum figure figure, double *percent);

enum grouping { BY_PACKAGE, BY_BINARY, BY_PASS, BY_REWRITE, BY_FILE, BY_FUNCTION, GROUPING_COUNT };

/* Whether --top shortens its table. */
static inline bool grouping_is_long(enum grouping by) { return by == BY_BINARY || by >= BY_FILE; }

struct table {
  const char *one, *many; /* What a row stands for: "pass", "passes". */
  struct tally *rows;
  size_t row_count;
};

struct table table_empty(enum grouping grouping);
/* Sums the rows that have the same labels, and drops those that `keeps` refuses. */
void table_merge(struct table *table, bool (*keeps)(const struct tally *row));
/* By that figure, and then by edits; the most first. */
void table_sort(struct table *table, enum figure figure, bool ignores_sign);
/* Whether any row knows the figure. */
bool table_has(const struct table *table, enum figure figure);

#endif
