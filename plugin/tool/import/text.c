/* Builds the lines of a description. */
#include "support/arena.h"
#include "tool/import/importer.h"

#include <stdarg.h>
#include <string.h>

enum { PAGE_WIDTH = 100, LONGEST_TEXT = 4096 };

const char *format_text(const struct importer *importer, const char *format, ...) {
  char text[LONGEST_TEXT + 2]; /* What is cut short here is too long for the reader. */
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  return arena_string(importer->arena, text, strlen(text));
}

const char *join_text(const struct importer *importer, const char *list, const char *separator,
                      const char *item) {
  return list ? format_text(importer, "%s%s%s", list, separator, item) : item;
}

bool import_fail(struct importer *importer, const json_t *record, const char *cause) {
  if (!importer->failure)
    importer->failure = format_text(importer, "record '%s' %s", record_name(record), cause);
  return false;
}

void group_add(json_t *groups, const char *statement, const char *name) {
  if (!json_object_get(groups, statement))
    json_object_set_new_nocheck(groups, statement, json_array());
  json_array_append_new(json_object_get(groups, statement), json_string_nocheck(name));
}

void print_wrapped(FILE *out, const char *head, const json_t *words) {
  size_t column = 0;
  for (size_t i = 0; i < json_array_size(words); i++) {
    const char *word = name_at(json_array_get(words, i));
    if (!column || column + 1 + strlen(word) > PAGE_WIDTH) {
      fprintf(out, "%s%s", column ? "\n" : "", head);
      column = strlen(head);
    }
    fprintf(out, " %s", word);
    column += 1 + strlen(word);
  }
  if (column)
    fputc('\n', out);
}

void groups_print(FILE *out, json_t *groups) {
  const char *statement = NULL;
  json_t *names = NULL;
  json_object_foreach(groups, statement, names) {
    fprintf(out, "%s\n", statement);
    print_wrapped(out, "  for", names);
  }
}

static const char *number_list(const struct importer *importer, const int *numbers,
                               unsigned count) {
  const char *list = NULL;
  for (unsigned i = 0; i < count; i++)
    list = join_text(importer, list, ",", format_text(importer, "%d", numbers[i]));
  return list;
}

static const char *bypass_list(const struct importer *importer, const char *const *names,
                               unsigned count) {
  while (count && !names[count - 1])
    count--;
  const char *list = NULL;
  for (unsigned i = 0; i < count; i++)
    list = join_text(importer, list, ",", names[i] ? names[i] : "-");
  return list;
}

static const char *add_setting(const struct importer *importer, const char *text, const char *key,
                               const char *value) {
  return value ? format_text(importer, "%s %s=%s", text, key, value) : text;
}

const char *timing_statement(const struct importer *importer, struct import_timing *timing) {
  static const char *const places[] = {NULL, "first", "last", "alone"};
  unsigned latencies = timing->result_count;
  if (latencies < DESC_MAX_RESULTS)
    timing->latency[latencies++] = timing->other_latency;
  while (latencies > 1 && timing->latency[latencies - 1] == timing->latency[latencies - 2])
    latencies--;
  unsigned advances = timing->read_count;
  while (advances && !timing->advance[advances - 1])
    advances--;
  const char *text =
      add_setting(importer, "timing", "latency", number_list(importer, timing->latency, latencies));
  text = add_setting(importer, text, "micro-ops",
                     number_list(importer, &timing->micro_ops, timing->micro_ops > 1));
  text =
      add_setting(importer, text, "group", places[timing->begins_group + 2 * timing->ends_group]);
  text = add_setting(importer, text, "uses", timing->uses ? timing->uses : "");
  text = add_setting(importer, text, "advance", number_list(importer, timing->advance, advances));
  text = add_setting(importer, text, "bypass-out",
                     bypass_list(importer, timing->bypass_out, timing->result_count));
  return add_setting(importer, text, "bypass-in",
                     bypass_list(importer, timing->bypass_in, timing->read_count));
}
