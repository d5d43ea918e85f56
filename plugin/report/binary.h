/* What reports need to know of an ELF file, or of an archive of them. */
#ifndef ISAOPT_REPORT_BINARY_H
#define ISAOPT_REPORT_BINARY_H

#include "report/stamp.h"
#include "support/arena.h"

#include <stdbool.h>

struct binary_function {
  const char *symbol;
  const char *file; /* Its source's name, if the symbol is local; or empty. */
  int64_t bytes;    /* With its cold part. */
  uint64_t section; /* Differs between the members of an archive. */
  uint64_t address; /* Aliases have the same section and address. */
};

struct binary {
  const char *target;   /* Null unless it is for POWER or z. */
  const char *build_id; /* Or null. */
  int64_t code_bytes;   /* Of the executable sections. A separate debug file has none. */
  bool has_symbols;
  struct binary_function *functions; /* By symbol, and then in the file's order. */
  struct stamp *stamps;              /* No two are the same. */
  const char **units;                /* The identifiers of the edited units. */
  size_t function_count, stamp_count, unit_count;
};

/* Gives null, or what went wrong. A file of another kind is read as an empty binary. */
const char *binary_read(struct arena *arena, const char *path, struct binary *binary);

/* The first with that symbol, or null. */
const struct binary_function *binary_find(const struct binary *binary, const char *symbol);

/* As in "powerpc64le". */
const char *binary_target(bool is_z, bool is_64_bit, bool is_big_endian);

#endif
