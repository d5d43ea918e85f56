/* Finds the record of each function in a shipped binary. */
#ifndef ISAOPT_TOOL_REPORT_MATCH_H
#define ISAOPT_TOOL_REPORT_MATCH_H

#include "tool/report/package.h"

/* One for each function of the binary, whatever its aliases. */
struct match {
  const struct binary_function *symbol;
  const struct record_function *function; /* Or null. */
  size_t unit;                            /* Among the build's. */
  int64_t baseline_bytes;                 /* Or RECORD_UNKNOWN. */
};

struct matches {
  struct match *items;
  size_t count;
  size_t unrecorded_units; /* Edited units that the binary names, and that left no record. */
};

struct matcher *matcher_create(const struct build *build);
struct matches matcher_run(struct matcher *matcher, const struct shipped *shipped);

#endif
