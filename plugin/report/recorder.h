/* Counts a unit's edits, keeps its record for report= and bisect=, and holds each function to the
 * plan of a running `isaopt bisect`. */
#ifndef ISAOPT_REPORT_RECORDER_H
#define ISAOPT_REPORT_RECORDER_H

#include "options/options.h"
#include "report/record.h"

struct recorder {
  uint64_t made, refused;
  uint64_t mended;     /* Changes that undo a fault of GCC's, and are no edits. */
  uint64_t edits_left; /* To the present function. */
  const char *folders[2];
  unsigned folder_count; /* With none, it only counts. */
  struct plan *plan;
  struct arena *arena;
  struct record_function *functions;
  size_t function_count;
};

/* These two give null, or what went wrong. */
const char *recorder_start(struct recorder *recorder, const struct options *options);
const char *recorder_write(struct recorder *recorder, const struct record_unit *unit,
                           const char *name);

/* Removes the records whose names begin so. */
void recorder_remove(struct recorder *recorder, const char *prefix);

/* Each copies the text that it is given. The second numbers the edit, and trims its lines. */
void recorder_begin_function(struct recorder *recorder, struct record_function function);
uint64_t recorder_add(struct recorder *recorder, struct record_edit edit);

#endif
