#include "report/recorder.h"

#include "report/plan.h"
#include "report/write.h"
#include "support/arena.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <unistd.h>

/* Generated code may have a whole function on one line. */
enum { LONGEST_SOURCE_LINE = 400 };

const char *recorder_start(struct recorder *recorder, const struct options *options) {
  struct arena *arena = arena_create();
  *recorder = (struct recorder){.edits_left = PLAN_UNLIMITED, .arena = arena};
  if (options->report_folder)
    recorder->folders[recorder->folder_count++] = options->report_folder;
  if (options->bisect_folder) {
    const char *path = arena_format(arena, "%s/" PLAN_FILE, options->bisect_folder);
    bool damaged = false;
    recorder->plan = plan_read(path, &damaged);
    if (damaged)
      return arena_format(
          arena, "'%s' is not a plan that this release can read; use its own 'isaopt bisect'",
          path);
    if (recorder->plan)
      recorder->folders[recorder->folder_count++] = options->bisect_folder;
  }
  for (unsigned i = 0; i < recorder->folder_count; i++)
    if (!record_prepare_folder(recorder->folders[i]))
      return arena_format(arena, "cannot write reports in '%s': %s", recorder->folders[i],
                          strerror(errno));
  return NULL;
}

static const char *keep(const struct recorder *recorder, const char *text) {
  return arena_string(recorder->arena, text, strlen(text));
}

void recorder_begin_function(struct recorder *recorder, struct record_function function) {
  function.name = keep(recorder, function.name);
  function.symbol = keep(recorder, function.symbol);
  function.id = keep(recorder, function.id);
  function.place.file = keep(recorder, function.place.file);
  ARENA_APPEND(recorder->arena, recorder->functions, recorder->function_count) = function;
  if (recorder->plan)
    recorder->edits_left = plan_allowance(recorder->plan, function.id);
}

static const char *trimmed(const struct recorder *recorder, const char *line) {
  while (isspace((unsigned char)*line))
    line++;
  size_t length = strlen(line);
  while (length && isspace((unsigned char)line[length - 1]))
    length--;
  return arena_string(recorder->arena, line,
                      length < LONGEST_SOURCE_LINE ? length : LONGEST_SOURCE_LINE);
}

static const char *without_indents(const struct recorder *recorder, const char *code) {
  char *lines = arena_alloc(recorder->arena, strlen(code) + 1);
  for (char *end = lines; *code; code++)
    if (!isspace((unsigned char)*code) || (end > lines && end[-1] != '\n'))
      *end++ = (char)(*code == '\t' ? ' ' : *code);
  return lines;
}

uint64_t recorder_add(struct recorder *recorder, struct record_edit edit) {
  edit.number = record_is_refusal(&edit) ? ++recorder->refused : ++recorder->made;
  if (!recorder->folder_count)
    return edit.number;
  edit.place.file = keep(recorder, edit.place.file);
  edit.source = trimmed(recorder, edit.source);
  edit.before = without_indents(recorder, edit.before);
  edit.after = without_indents(recorder, edit.after);
  edit.refusal = keep(recorder, edit.refusal);
  struct record_function *function = &recorder->functions[recorder->function_count - 1];
  ARENA_APPEND(recorder->arena, function->edits, function->edit_count) = edit;
  recorder->edits_left -= !record_is_refusal(&edit);
  return edit.number;
}

void recorder_remove(struct recorder *recorder, const char *prefix) {
  for (unsigned i = 0; i < recorder->folder_count; i++) {
    DIR *folder = opendir(recorder->folders[i]);
    if (!folder)
      continue;
    for (const struct dirent *entry; (entry = readdir(folder));)
      if (strncmp(entry->d_name, prefix, strlen(prefix)) == 0)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
  }
}

const char *recorder_write(struct recorder *recorder, const struct record_unit *unit,
                           const char *name) {
  for (unsigned i = 0; i < recorder->folder_count; i++) {
    const char *path =
        arena_format(recorder->arena, "%s/%s" RECORD_SUFFIX, recorder->folders[i], name);
    if (!record_write(unit, path))
      return arena_format(recorder->arena, "cannot write the report '%s': %s", path,
                          strerror(errno));
  }
  return NULL;
}
