/* The names of source files. */
#ifndef ISAOPT_REPORT_PATHS_H
#define ISAOPT_REPORT_PATHS_H

#include "support/arena.h"

/* Without "." and "..", by the text alone: the build's folders may be gone. */
const char *path_in_full(struct arena *arena, const char *directory, const char *file);

#endif
