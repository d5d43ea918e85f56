/* Finds the edit that turns a passing command into a failing one. */
#ifndef ISAOPT_TOOL_BISECT_SEARCH_H
#define ISAOPT_TOOL_BISECT_SEARCH_H

#include "tool/bisect/trial.h"

/* Prints the edit on the standard output; or why there is none on the standard error. */
bool search_for_edit(struct trials *trials, struct arena *arena);

#endif
