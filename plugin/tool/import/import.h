/* Turns LLVM's records into the text of descriptions. */
#ifndef ISAOPT_TOOL_IMPORT_IMPORT_H
#define ISAOPT_TOOL_IMPORT_IMPORT_H

#include "desc/line.h"

#include <jansson.h>

struct arena;

/* The instruction set's file, then one for each CPU, all in `arena`. Each has been read back.
 * `origin` names the records in an error, and `release` in the files. Returns their count, or 0
 * with `error` filled. */
size_t import_descriptions(struct arena *arena, const json_t *root, const char *origin,
                           const char *release, struct desc_text **files, struct desc_error *error);

#endif
