#include "report/write.h"

#include "support/arena.h"

#include <errno.h>
#include <iconv.h>
#include <jansson.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct bytes {
  char *start;
  size_t size;
};

static struct bytes recode(struct arena *arena, struct bytes in, const char *from, const char *to) {
  size_t room = 2 * in.size;
  char *const start = arena_alloc(arena, room + 1), *end = start;
  iconv_t converter = iconv_open(to, from);
  iconv(converter, &in.start, &in.size, &end, &room);
  iconv_close(converter);
  return (struct bytes){start, (size_t)(end - start)};
}

/* By way of UTF-16, since iconv's UTF-8 admits code points that JSON does not. */
static json_t *bytes_json(const char *text, size_t size) {
  struct arena *arena = arena_create();
  const struct bytes wide =
      recode(arena, (struct bytes){(char *)text, size}, "UTF-8", "UTF-16LE//IGNORE");
  const struct bytes valid = recode(arena, wide, "UTF-16LE", "UTF-8");
  json_t *string = json_stringn(valid.start, valid.size);
  arena_destroy(arena);
  return string;
}

json_t *record_text_json(const char *text) { return bytes_json(text, strlen(text)); }

static json_t *lines_json(const char *text) {
  json_t *lines = json_array();
  for (const char *end; (end = strchr(text, '\n')); text = end + 1)
    json_array_append_new(lines, bytes_json(text, (size_t)(end - text)));
  return lines;
}

json_t *record_edit_json(const struct record_edit *edit) {
  return json_pack("{ss sI so sI so so so ss*}", "rewrite", edit->rewrite, "number",
                   (json_int_t)edit->number, "file", record_text_json(edit->place.file), "line",
                   (json_int_t)edit->place.line, "source", record_text_json(edit->source), "before",
                   lines_json(edit->before), "after", lines_json(edit->after), "reason",
                   record_is_refusal(edit) ? edit->refusal : NULL);
}

static json_t *pair_json(struct record_pair pair) {
  return record_is_known(pair) ? json_pack("{sI sI}", "stock", (json_int_t)pair.stock, "edited",
                                           (json_int_t)pair.edited)
                               : NULL;
}

static json_t *function_json(const struct record_function *function) {
  json_t *edits = json_array(), *refusals = json_array();
  for (size_t i = 0; i < function->edit_count; i++) {
    const struct record_edit *edit = &function->edits[i];
    json_array_append_new(record_is_refusal(edit) ? refusals : edits, record_edit_json(edit));
  }
  return json_pack("{so ss so ss so sI so* so* so so}", "name", record_text_json(function->name),
                   "id", function->id, "symbol", record_text_json(function->symbol), "cpu",
                   function->cpu, "file", record_text_json(function->place.file), "line",
                   (json_int_t)function->place.line, "bytes", pair_json(function->bytes),
                   "executed", pair_json(function->executed), "edits", edits, "refusals", refusals);
}

static json_t *unit_json(const struct record_unit *unit) {
  json_t *functions = json_array();
  for (size_t i = 0; i < unit->function_count; i++)
    json_array_append_new(functions, function_json(&unit->functions[i]));
  return json_pack("{ss si ss ss ss ss so so ss sb ss ss so so* so}", "format", RECORD_FORMAT,
                   "version", RECORD_VERSION, "isaopt", unit->release, "compiler", unit->compiler,
                   "isa", unit->isa, "target", unit->target, "directory",
                   record_text_json(unit->directory), "source", record_text_json(unit->source),
                   "stage", record_stage_name(unit->stage), "disabled", unit->is_disabled, "id",
                   unit->id, "lto_key", unit->lto_key, "inputs", lines_json(unit->inputs), "bytes",
                   pair_json(unit->bytes), "functions", functions);
}

static bool write_json(const json_t *json, const char *path) {
  FILE *out = fopen(path, "w");
  if (!out)
    return false;
  const bool written = json_dumpf(json, out, JSON_INDENT(1)) == 0 && fputc('\n', out) != EOF;
  return fclose(out) == 0 && written;
}

bool record_write(const struct record_unit *unit, const char *path) {
  char *draft = NULL;
  if (asprintf(&draft, "%s.%ld", path, (long)getpid()) < 0)
    return false;
  json_t *json = unit_json(unit);
  const bool written = write_json(json, draft) && rename(draft, path) == 0;
  const int cause = errno;
  if (!written)
    unlink(draft);
  json_decref(json);
  free(draft);
  errno = cause;
  return written;
}

bool record_prepare_folder(const char *folder) {
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s/", folder) >= (int)sizeof path) {
    errno = ENAMETOOLONG;
    return false;
  }
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    if (mkdir(path, ACCESSPERMS) != 0 && errno != EEXIST)
      return false;
    *slash = '/';
  }
  return access(path, W_OK | X_OK) == 0;
}
