/* Loads stored records. */
#ifndef ISAOPT_REPORT_READ_H
#define ISAOPT_REPORT_READ_H

#include "report/record.h"
#include "support/arena.h"

#include <stdio.h>

enum { RECORD_MAX_BYTES = 256 << 20 };

struct record_set {
  struct arena *arena;
  struct record_unit *units;
  size_t unit_count;
};

/* Adds the record in a file, or those in a folder in the order of their names. A function's
 * refusals follow its edits. Tells `errors` the file, line and cause of each that is bad. */
bool record_read(struct record_set *set, const char *path, FILE *errors);

/* Removes the records in a folder. On failure errno has the cause. */
bool record_clear_folder(const char *folder);

#endif
