/* The arguments given as -fplugin-arg-isaopt-KEY[=VALUE]. */
#ifndef ISAOPT_OPTIONS_OPTIONS_H
#define ISAOPT_OPTIONS_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* LTO objects hold these values, so a new pass takes a new bit. */
enum option_pass {
  OPTION_PASS_ROTATE = 1 << 0,
  OPTION_PASS_EXTEND = 1 << 1,
  OPTION_PASS_COMPARE = 1 << 2,
  OPTION_PASS_SCHEDULE = 1 << 3,
  OPTION_PASS_REGISTERS = 1 << 4,
  OPTION_PASS_LOOP = 1 << 5,
  OPTION_PASS_MEMORY = 1 << 6,
};

enum { OPTIONS_MAX_DESCS = 16 };

struct options {
  unsigned passes; /* Of enum option_pass. */
  bool disabled;
  bool refusal_is_error;
  bool measures; /* Whether report= also measures what the edits saved. */
  bool wants_help, wants_version;
  uint64_t edit_limit;
  const char *desc_paths[OPTIONS_MAX_DESCS];
  size_t desc_count;
  const char *report_folder, *bisect_folder; /* Or null. */
};

/* It may hold a user's text, so never pass it as a format. */
struct options_error {
  char message[512];
};

struct options options_default(void);

/* Takes one argument. `value` is null if there was no '=', and must outlive the options. */
bool options_parse(struct options *options, const char *key, const char *value,
                   struct options_error *error);

/* The arguments, and the name of every rewrite. */
void options_print_help(FILE *out);

#endif
