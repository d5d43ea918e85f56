#include "desc/source.h"

#include "desc/reader.h"
#include "support/arena.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

bool source_read_file(struct arena *arena, const char *path, struct desc_text *text,
                      struct desc_error *error) {
  FILE *file = fopen(path, "rbe");
  /* A pipe tells no size, and pages that are never touched cost nothing. */
  char *bytes = file ? malloc(DESC_MAX_FILE_BYTES + 1) : NULL;
  const size_t size = bytes ? fread(bytes, 1, DESC_MAX_FILE_BYTES + 1, file) : 0;
  const bool was_read = bytes && !ferror(file);
  if (!was_read)
    snprintf(error->message, sizeof error->message, "%.600s: %s", path, strerror(errno));
  else if (size > DESC_MAX_FILE_BYTES)
    snprintf(error->message, sizeof error->message, "%.600s: a description may hold at most %d MiB",
             path, DESC_MAX_FILE_BYTES >> 20);
  else
    *text = (struct desc_text){path, arena_string(arena, bytes, size), size};
  free(bytes);
  if (file)
    fclose(file);
  return was_read && size <= DESC_MAX_FILE_BYTES;
}

static bool read_version(struct scanner *scanner, struct line *line) {
  if (!scanner_next(scanner, line))
    return false;
  const char *text = line->count == 2 ? line->words[1] : "";
  int64_t version = 0;
  if (!scan_number(&text, &version) || *text || !same_word(line->words[0], "isaopt-description"))
    return SCANNER_FAIL(scanner, "a description begins with 'isaopt-description %d'",
                        DESC_FORMAT_VERSION);
  return version == DESC_FORMAT_VERSION ||
         SCANNER_FAIL(scanner, "this release reads format %d, not %.20s", DESC_FORMAT_VERSION,
                      line->words[1]);
}

static const char *keep_lowered(struct arena *arena, const char *word) {
  char *kept = arena_string(arena, word, strlen(word));
  for (char *letter = kept; *letter; letter++)
    *letter = lower_case(*letter);
  return kept;
}

bool source_open(struct arena *arena, const struct desc_text *text, struct source *source,
                 struct desc_error *error) {
  static const char *const kinds[] = {"instruction-set", "cpu", "supplement", "changes", NULL};
  *source = (struct source){.body = scanner_start(text, error)};
  struct line line;
  if (!read_version(&source->body, &line) || !scanner_next(&source->body, &line))
    return false;
  const int kind = line.count >= 2 ? find_choice(kinds, line.words[0], strlen(line.words[0])) : -1;
  if (kind < 0 || (kind == SOURCE_INSTRUCTION_SET && line.count > 2) ||
      (kind == SOURCE_CPU && line.count == 2))
    return SCANNER_FAIL(&source->body, "expected 'changes SET [CPUS]', 'instruction-set SET', "
                                       "'cpu SET CPUS' or 'supplement SET [CPUS]'");
  source->kind = kind;
  source->isa = keep_lowered(arena, line.words[1]);
  source->cpu_count = line.count - 2;
  source->cpus = ARENA_NEW(arena, const char *, source->cpu_count);
  for (unsigned i = 0; i < source->cpu_count; i++)
    source->cpus[i] = keep_lowered(arena, line.words[i + 2]);
  return true;
}
