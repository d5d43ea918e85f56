/* The plan of one trial of `isaopt bisect`: how many edits each function may have. It is a file in
 * the folder that bisect= names, and holds only while its writer keeps it locked, so a search that
 * was killed leaves no mark on later builds. */
#ifndef ISAOPT_REPORT_PLAN_H
#define ISAOPT_REPORT_PLAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define PLAN_FILE "plan"
#define PLAN_UNLIMITED ((uint64_t)INT64_MAX)

struct allowance {
  const char *id; /* A function's, as in its record. */
  uint64_t edits;
};

/* Opens and locks the file. Null, with errno set, if that fails; EWOULDBLOCK if it is in use. */
FILE *plan_claim(const char *path);

/* Replaces what the file held. A function that is not listed may have `others` edits. */
bool plan_write(FILE *file, const struct allowance *allowances, size_t count, uint64_t others);

struct plan;

/* Null if no search is running, and also, with `*damaged` set, if its plan cannot be read. */
struct plan *plan_read(const char *path, bool *damaged);
uint64_t plan_allowance(const struct plan *plan, const char *id);

#endif
