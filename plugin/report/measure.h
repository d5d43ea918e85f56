/* Measures what a unit's edits saved. GCC's later passes and the assembler both have a say in that,
 * so a copy of the compiler finishes the unit without edits, and both results are assembled. */
#ifndef ISAOPT_REPORT_MEASURE_H
#define ISAOPT_REPORT_MEASURE_H

#include "report/record.h"
#include "support/arena.h"

#include <stdio.h>

struct measurement;

/* Replaces the stream of assembly by one that also keeps a copy. */
struct measurement *measure_begin(struct arena *arena, FILE **assembly);

/* Call before any edit; only the first call forks. True in the stock copy, which leaves no output
 * and runs to `measure_finish` before the compiler itself goes on. */
bool measure_fork(struct measurement *measurement);

/* How many instructions a function executes, by the profile. */
void measure_count(struct measurement *measurement, const char *symbol, int64_t executed);

/* Fills in the sizes and counts that could be had; in the stock copy it ends the process instead.
 * `assembler` is a compiler's command, which lacks only its files. Those go in `folder`. */
void measure_finish(struct measurement *measurement, const char *const *assembler,
                    const char *folder, struct record_unit *unit);

#endif
