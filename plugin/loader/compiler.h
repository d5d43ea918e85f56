/* Tells which compiler has loaded us, using nothing that differs between GCC's releases. */
#ifndef ISAOPT_LOADER_COMPILER_H
#define ISAOPT_LOADER_COMPILER_H

#include <stdbool.h>
#include <stdio.h>

/* Laid out as GCC's plugin_gcc_version. */
struct compiler_build {
  const char *release, *date, *phase, *revision, *configuration;
};

bool compiler_is_for_power_or_z(void);

/* Whether a plugin for one can run in the other. Paths in the configuration may differ, as they
 * do in a compiler that was moved after it was built. */
bool compiler_builds_match(const struct compiler_build *a, const struct compiler_build *b);

/* As in "GCC 12.2.0 (Debian 12.2.0-14) for s390x-linux-gnu". */
void compiler_print(FILE *out, const struct compiler_build *build);

/* Ends a message that has said what the plugin was built for. */
void compiler_print_mismatch(FILE *out, const struct compiler_build *running);

#endif
