/* What a report is given of one package, and the part of it that is for one target. */
#ifndef ISAOPT_TOOL_REPORT_PACKAGE_H
#define ISAOPT_TOOL_REPORT_PACKAGE_H

#include "report/read.h"
#include "tool/report/tree.h"

struct package {
  const char *name; /* Empty if it was given none. */
  struct record_set records;
  bool has_binaries, has_baseline; /* Whether they were asked for, even if none was found. */
  struct binary_list binaries, baseline, symbols;
};

struct shipped {
  const char *name;
  struct binary content;         /* With the symbols of its debug file, if it is stripped. */
  const struct binary *baseline; /* Likewise; or null. */
};

struct build {
  const struct package *package;
  const char *root; /* The deepest folder that holds every unit's source; empty for "/". */
  const struct record_unit **units; /* Without links' records and configure's probes. */
  const struct record_unit **links;
  struct shipped *shipped;
  size_t unit_count, link_count, probe_count, shipped_count;
};

/* A set of names, in the order in which they came. */
struct names {
  const char **items;
  size_t count;
};
void names_add(struct arena *arena, struct names *names, const char *name);

void package_list_targets(const struct package *package, struct names *targets);
struct build package_build(const struct package *package, const char *target);

/* A file's name from the build's root, if it lies there. */
const char *build_file_name(const struct build *build, const struct record_unit *unit,
                            const char *file);

/* Shortens `root` until it holds `path`. */
void narrow_root(char *root, const char *path);

#endif
