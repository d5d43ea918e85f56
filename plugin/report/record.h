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
enum { RECORD_VERSION = 1, RECORD_UNKNOWN = -1 };

/* A measurement, without the edits and with them. */
struct record_pair {
  int64_t stock, edited;
};
#define RECORD_UNMEASURED                                                                          \
  { RECORD_UNKNOWN, RECORD_UNKNOWN }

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
  const char *symbol, *cpu;
  struct record_pair bytes, executed;
};

enum record_stage {
  RECORD_COMPILED,
  RECORD_LINK,      /* An LTO link's list of its inputs. It has no code, and is no unit. */
  RECORD_PARTITION, /* Code that such a link made. */
};

struct record_unit {
  const char *directory; /* Where the compiler ran. Relative names start there. */
  const char *source;
  const char *release, *compiler, *isa, *target;
  const char *id; /* As in its object's stamp. Empty if it has no edit. */
  enum record_stage stage;
  bool is_disabled;
  const char *lto_key; /* What a link will know it by. Empty unless it leaves functions to one. */
  const char *inputs;  /* A link's: such keys, each ended by a newline. */
  struct record_pair bytes; /* Of all its code. */
  struct record_function *functions;
  size_t function_count;
};

static inline bool record_is_known(struct record_pair pair) {
  return pair.stock != RECORD_UNKNOWN && pair.edited != RECORD_UNKNOWN;
}

static inline const char *record_stage_name(enum record_stage stage) {
  return stage == RECORD_COMPILED ? "compiled" : stage == RECORD_LINK ? "link" : "partition";
}

static inline bool record_is_refusal(const struct record_edit *edit) { return *edit->refusal; }

static inline size_t record_edits_made(const struct record_function *function) {
  size_t made = 0;
  for (size_t i = 0; i < function->edit_count; i++)
    made += !record_is_refusal(&function->edits[i]);
  return made;
}

#endif
