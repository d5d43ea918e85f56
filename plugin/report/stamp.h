/* What an edited object says of itself: an ELF note for each description that its edits relied on,
 * and a line in .comment by which a report finds the unit's record. Neither is loaded. */
#ifndef ISAOPT_REPORT_STAMP_H
#define ISAOPT_REPORT_STAMP_H

#include <stdio.h>

#define STAMP_OWNER "isaopt"
#define STAMP_BUILT_IN "built-in"
#define STAMP_UNIT_PREFIX "isaopt: "
enum { STAMP_NOTE_TYPE = 1, STAMP_TEXT_BYTES = 76 };

/* A note holds these three as words, and then zeros. */
struct stamp {
  const char *version;
  const char *description; /* A CPU's name, or a file's without its folder. */
  const char *digest;      /* STAMP_BUILT_IN, or how the file's MD5 sum begins. */
};

/* Both print assembly. */
void stamp_print_note(FILE *out, const char *description, const char *digest);
void stamp_print_unit(FILE *out, const char *id);

#endif
