/* The record of what the plugin did to one unit. doc/reports.md describes its file. */
#ifndef ISAOPT_REPORT_RECORD_H
#define ISAOPT_REPORT_RECORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RECORD_FORMAT "isaopt-report"
#define RECORD_SUFFIX ".json"
/* Ends the line of a copy between registers that allocation may yet make needless. */
#define RECORD_COPY_MARK "  (copy)\n"
enum { RECORD_VERSION = 1 };

struct record_place {
  const char *file;
  unsigned line;
};

struct record_edit {
  const char *rewrite;
  uint64_t number; /* Among the unit's edits, as limit= counts; or among its refusals. */
  struct record_place place;
  const char *source;         /* The text of that line. */
  const char *before, *after; /* Instructions, each ended by a newline. */
  const char *refusal;        /* The checker's reason. Empty if the edit was made. */
};

struct record_function {
  const char *name;
  const char *id; /* The same in every build of the same code, wherever it is built. */
  struct record_place place;
  struct record_edit *edits;
  size_t edit_count;
};

struct record_unit {
  const char *directory; /* Where the compiler ran. Relative names start there. */
  const char *source;
  const char *compiler, *isa;
  struct record_function *functions;
  size_t function_count;
};

static inline bool record_is_refusal(const struct record_edit *edit) { return *edit->refusal; }

static inline size_t record_edits_made(const struct record_function *function) {
  size_t made = 0;
  for (size_t i = 0; i < function->edit_count; i++)
    made += !record_is_refusal(&function->edits[i]);
  return made;
}

#endif
