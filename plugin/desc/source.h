/* A description file with its header read, so that it can be chosen before it is parsed. */
#ifndef ISAOPT_DESC_SOURCE_H
#define ISAOPT_DESC_SOURCE_H

#include "desc/line.h"

struct arena;

enum { DESC_FORMAT_VERSION = 1, DESC_MAX_FILE_BYTES = 4 << 20 };

/* In the order in which they are read. */
enum source_kind { SOURCE_INSTRUCTION_SET, SOURCE_CPU, SOURCE_SUPPLEMENT, SOURCE_CHANGES };

struct source {
  enum source_kind kind;
  const char *isa;
  const char **cpus;
  unsigned cpu_count;
  bool is_built_in;
  struct scanner body; /* Just past the header. */
};

/* The files of machine-descs/, ending with a null name. */
extern const struct desc_text desc_built_in[];

bool source_read_file(struct arena *arena, const char *path, struct desc_text *text,
                      struct desc_error *error);
bool source_open(struct arena *arena, const struct desc_text *text, struct source *source,
                 struct desc_error *error);

/* As desc_load, with the overriding files already in memory; `request->paths` is not used. */
struct desc *desc_load_texts(const struct desc_request *request, const struct desc_text *texts,
                             size_t text_count, struct desc_error *error);

#endif
