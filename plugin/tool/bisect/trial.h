/* Runs the user's command with the plugin held to a plan, and collects what the compilers wrote. */
#ifndef ISAOPT_TOOL_BISECT_TRIAL_H
#define ISAOPT_TOOL_BISECT_TRIAL_H

#include "report/plan.h"
#include "report/read.h"

enum outcome {
  OUTCOME_PASSES,
  OUTCOME_FAILS,
  OUTCOME_ERROR, /* The trial could not be made, and the user has been told why. */
};

struct trials {
  char **command;
  const char *folder, *plan_path, *log_path;
  FILE *plan;
  unsigned count;
  struct record_set records; /* Of the last trial. */
};

/* The folder must be new, empty, or left by an earlier search. Tells the user of any failure. */
bool trials_open(struct trials *trials, struct arena *arena, const char *folder, char **command);
void trials_close(struct trials *trials);

enum outcome trial_run(struct trials *trials, const struct allowance *allowances, size_t count,
                       uint64_t others);

#endif
