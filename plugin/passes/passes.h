/* The passes, in the order in which they run. */
#ifndef ISAOPT_PASSES_PASSES_H
#define ISAOPT_PASSES_PASSES_H

#include "edit/editor.h"

/* Runs the peepholes of the passes in `chosen`, a set of enum option_pass. */
void run_peepholes(struct editor *editor, unsigned chosen);

/* The name of every rewrite, one on each line. */
void print_rewrites(FILE *out);

#endif
