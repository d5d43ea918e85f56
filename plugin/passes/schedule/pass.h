/* The schedule pass: orders code for cycles, after allocation. */
#ifndef ISAOPT_PASSES_SCHEDULE_PASS_H
#define ISAOPT_PASSES_SCHEDULE_PASS_H

#include "edit/editor.h"

void run_scheduler(struct editor *editor);

/* Up to a null. */
extern const char *const schedule_rewrites[];

#endif
