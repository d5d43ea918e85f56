#include "report/read.h"

#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct reader {
  struct arena *arena;
  const char *path, *text;
  FILE *errors;
  const json_t *root;
  bool failed;
};

/* Counts the objects that open before `wanted`, and says whether it was met. */
static bool count_objects(const json_t *value, const json_t *wanted, size_t *count) {
  if (value == wanted)
    return true;
  *count += json_is_object(value);
  for (size_t i = 0; i < json_array_size(value); i++)
    if (count_objects(json_array_get(value, i), wanted, count))
      return true;
  json_t *object = (json_t *)value;
  for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
    if (count_objects(json_object_iter_value(at), wanted, count))
      return true;
  return false;
}

/* Jansson keeps no positions, but it keeps the order, so an object is found by its brace. */
static unsigned line_of(const struct reader *reader, const json_t *object) {
  size_t earlier = 0;
  count_objects(reader->root, object, &earlier);
  unsigned line = 1;
  bool quoted = false;
  for (const char *c = reader->text; *c && (quoted || *c != '{' || earlier-- > 0); c++) {
    line += *c == '\n';
    quoted ^= *c == '"';
    c += *c == '\\';
  }
  return line;
}

/* Only a file's first fault is told. */
__attribute__((format(printf, 3, 4))) static void fail(struct reader *reader, const json_t *object,
                                                       const char *format, ...) {
  if (reader->failed)
    return;
  reader->failed = true;
  fprintf(reader->errors, "isaopt: %s:%u: ", reader->path, line_of(reader, object));
  va_list arguments;
  va_start(arguments, format);
  vfprintf(reader->errors, format, arguments);
  va_end(arguments);
  fputc('\n', reader->errors);
}

static const char *string_at(struct reader *reader, const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  if (!text)
    fail(reader, object, "this object needs a string '%s'", key);
  return text ? arena_string(reader->arena, text, strlen(text)) : "";
}

/* The first releases wrote none of the keys that are optional. */
static const char *optional_string_at(struct reader *reader, const json_t *object, const char *key,
                                      const char *otherwise) {
  return json_object_get(object, key) ? string_at(reader, object, key) : otherwise;
}

static struct record_pair optional_pair_at(struct reader *reader, const json_t *object,
                                           const char *key) {
  /* Most readers of JSON hold no more. */
  const json_int_t most = INT64_C(1) << 53;
  json_t *pair = json_object_get(object, key);
  json_int_t stock = 0, edited = 0;
  if (pair && json_unpack(pair, "{sI sI}", "stock", &stock, "edited", &edited) == 0 && stock >= 0 &&
      edited >= 0 && stock <= most && edited <= most)
    return (struct record_pair){stock, edited};
  if (pair)
    fail(reader, object, "this object's '%s' needs a 'stock' and an 'edited' from 0 to 2^53", key);
  return (struct record_pair)RECORD_UNMEASURED;
}

static unsigned number_at(struct reader *reader, const json_t *object, const char *key) {
  const json_t *value = json_object_get(object, key);
  const json_int_t number = json_integer_value(value);
  if (!json_is_integer(value) || number < 0 || number > UINT_MAX)
    fail(reader, object, "this object needs a whole number '%s', from 0 to 2^32-1", key);
  return (unsigned)number;
}

/* Null, which Jansson takes as an empty array, if there is no such list. */
static const json_t *list_at(struct reader *reader, const json_t *object, const char *key,
                             json_type type) {
  const json_t *list = json_object_get(object, key);
  bool is_sound = json_is_array(list);
  for (size_t i = 0; i < json_array_size(list); i++)
    is_sound &= json_typeof(json_array_get(list, i)) == type;
  if (!is_sound)
    fail(reader, object, "this object needs a list of %s '%s'",
         type == JSON_STRING ? "strings" : "objects", key);
  return is_sound ? list : NULL;
}

static const char *lines_at(struct reader *reader, const json_t *object, const char *key) {
  const json_t *lines = list_at(reader, object, key, JSON_STRING);
  size_t size = 1;
  for (size_t i = 0; i < json_array_size(lines); i++)
    size += json_string_length(json_array_get(lines, i)) + 1;
  char *const text = arena_alloc(reader->arena, size), *end = text;
  for (size_t i = 0; i < json_array_size(lines); i++)
    end = stpcpy(stpcpy(end, json_string_value(json_array_get(lines, i))), "\n");
  return text;
}

static struct record_place read_place(struct reader *reader, const json_t *object) {
  const char *file = string_at(reader, object, "file");
  return (struct record_place){file, number_at(reader, object, "line")};
}

static void read_edits(struct reader *reader, const json_t *list, bool refused,
                       struct record_function *function) {
  for (size_t i = 0; i < json_array_size(list); i++) {
    const json_t *object = json_array_get(list, i);
    struct record_edit edit = {.rewrite = string_at(reader, object, "rewrite")};
    edit.number = number_at(reader, object, "number");
    edit.place = read_place(reader, object);
    edit.source = string_at(reader, object, "source");
    edit.before = lines_at(reader, object, "before");
    edit.after = lines_at(reader, object, "after");
    edit.refusal = refused ? string_at(reader, object, "reason") : "";
    if (refused && !record_is_refusal(&edit))
      fail(reader, object, "this refusal's 'reason' is empty");
    ARENA_APPEND(reader->arena, function->edits, function->edit_count) = edit;
  }
}

static struct record_function read_function(struct reader *reader, const json_t *object) {
  struct record_function function = {.name = string_at(reader, object, "name")};
  function.id = string_at(reader, object, "id");
  function.symbol = optional_string_at(reader, object, "symbol", function.name);
  function.cpu = optional_string_at(reader, object, "cpu", "");
  function.place = read_place(reader, object);
  function.bytes = optional_pair_at(reader, object, "bytes");
  function.executed = optional_pair_at(reader, object, "executed");
  read_edits(reader, list_at(reader, object, "edits", JSON_OBJECT), false, &function);
  read_edits(reader, list_at(reader, object, "refusals", JSON_OBJECT), true, &function);
  return function;
}

static enum record_stage read_stage(struct reader *reader) {
  const char *name =
      optional_string_at(reader, reader->root, "stage", record_stage_name(RECORD_COMPILED));
  for (enum record_stage stage = RECORD_COMPILED; stage <= RECORD_PARTITION; stage++)
    if (strcmp(name, record_stage_name(stage)) == 0)
      return stage;
  fail(reader, reader->root, "the 'stage' must be compiled, link or partition");
  return RECORD_COMPILED;
}

static struct record_unit read_unit(struct reader *reader) {
  const json_t *root = reader->root;
  const char *format = json_string_value(json_object_get(root, "format"));
  if (!format || strcmp(format, RECORD_FORMAT) != 0)
    fail(reader, root, "this is not a unit's report: its 'format' is not '" RECORD_FORMAT "'");
  const unsigned version = number_at(reader, root, "version");
  if (version != RECORD_VERSION)
    fail(reader, root, "the report has version %u and this isaopt reads %d; use its own release",
         version, RECORD_VERSION);
  struct record_unit unit = {.directory = string_at(reader, root, "directory")};
  unit.source = string_at(reader, root, "source");
  unit.compiler = string_at(reader, root, "compiler");
  unit.isa = string_at(reader, root, "isa");
  unit.release = optional_string_at(reader, root, "isaopt", "");
  unit.target = optional_string_at(reader, root, "target", unit.isa);
  unit.stage = read_stage(reader);
  const json_t *disabled = json_object_get(root, "disabled");
  if (disabled && !json_is_boolean(disabled))
    fail(reader, root, "'disabled' must be true or false");
  unit.is_disabled = json_is_true(disabled);
  unit.id = optional_string_at(reader, root, "id", "");
  unit.lto_key = optional_string_at(reader, root, "lto_key", "");
  unit.inputs = json_object_get(root, "inputs") ? lines_at(reader, root, "inputs") : "";
  unit.bytes = optional_pair_at(reader, root, "bytes");
  const json_t *functions = list_at(reader, root, "functions", JSON_OBJECT);
  for (size_t i = 0; i < json_array_size(functions); i++)
    ARENA_APPEND(reader->arena, unit.functions, unit.function_count) =
        read_function(reader, json_array_get(functions, i));
  return unit;
}

static bool parse(struct record_set *set, const char *path, const char *text, size_t size,
                  FILE *errors) {
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  const size_t skipped = strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
  json_error_t error;
  json_t *root = json_loadb(text + skipped, size - skipped, JSON_REJECT_DUPLICATES, &error);
  if (!root) {
    const bool is_cut = json_error_code(&error) == json_error_premature_end_of_input;
    fprintf(errors, "isaopt: %s:%d: %s: %s; compile its unit again, or remove it\n", path,
            error.line, is_cut ? "the report is cut off" : "the report is not JSON", error.text);
    return false;
  }
  struct reader reader = {set->arena, path, text, errors, root, false};
  const struct record_unit unit = read_unit(&reader);
  json_decref(root);
  if (!reader.failed)
    ARENA_APPEND(set->arena, set->units, set->unit_count) = unit;
  return !reader.failed;
}

static bool refuse(FILE *errors, const char *path, const char *cause) {
  fprintf(errors, "isaopt: %s: %s\n", path, cause);
  return false;
}

static bool read_file(struct record_set *set, const char *path, FILE *errors) {
  struct stat status;
  if (stat(path, &status) != 0)
    return refuse(errors, path, strerror(errno));
  if (!S_ISREG(status.st_mode))
    return refuse(errors, path, "a report must be a plain file");
  if (status.st_size > RECORD_MAX_BYTES)
    return refuse(errors, path, "a report may have at most 256 MiB");
  FILE *file = fopen(path, "r");
  if (!file)
    return refuse(errors, path, strerror(errno));
  struct arena *scratch = arena_create();
  char *text = arena_alloc(scratch, (size_t)status.st_size + 1);
  const size_t size = fread(text, 1, (size_t)status.st_size, file);
  const bool is_read =
      ferror(file) ? refuse(errors, path, strerror(errno)) : parse(set, path, text, size, errors);
  fclose(file);
  arena_destroy(scratch);
  return is_read;
}

static int is_record(const struct dirent *entry) {
  const char *suffix = strrchr(entry->d_name, '.');
  return suffix && strcmp(suffix, RECORD_SUFFIX) == 0;
}

/* The paths of a folder's records, ended by null. Null, with errno set, if it cannot be listed. */
static const char **list_records(struct arena *arena, const char *folder) {
  struct dirent **entries = NULL;
  const int count = scandir(folder, &entries, is_record, alphasort);
  if (count < 0)
    return NULL;
  const char **paths = ARENA_NEW(arena, const char *, (size_t)count + 1);
  for (int i = 0; i < count; i++) {
    paths[i] = arena_format(arena, "%s/%s", folder, entries[i]->d_name);
    free(entries[i]);
  }
  free(entries);
  return paths;
}

bool record_read(struct record_set *set, const char *path, FILE *errors) {
  const char **records = list_records(set->arena, path);
  if (!records)
    return errno == ENOTDIR ? read_file(set, path, errors) : refuse(errors, path, strerror(errno));
  bool is_sound = true;
  for (; *records; records++)
    is_sound &= read_file(set, *records, errors);
  return is_sound;
}

bool record_clear_folder(const char *folder) {
  struct arena *arena = arena_create();
  const char **records = list_records(arena, folder);
  while (records && *records && unlink(*records) == 0)
    records++;
  const bool is_clear = records && !*records;
  arena_destroy(arena);
  return is_clear;
}
