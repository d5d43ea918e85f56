#include "tool/report/summary.h"

#include "report/paths.h"

#include <stdlib.h>
#include <string.h>

static bool holds(const char *folder, const char *path) {
  const size_t length = strlen(folder);
  return strncmp(folder, path, length) == 0 && path[length] == '/';
}

static const char *root_of(const struct record_set *set) {
  if (!set->unit_count)
    return "";
  char *root = (char *)path_in_full(set->arena, set->units[0].directory, ".");
  for (size_t i = 0; i < set->unit_count; i++) {
    const char *source = path_in_full(set->arena, set->units[i].directory, set->units[i].source);
    while (*root && !holds(root, source))
      *strrchr(root, '/') = '\0';
  }
  return root;
}

static const char *from_root(struct arena *arena, const char *root, const struct record_unit *unit,
                             const char *file) {
  const char *path = path_in_full(arena, unit->directory, file);
  return *root && holds(root, path) ? path + strlen(root) + 1 : path;
}

static struct record_function rooted(struct arena *arena, const char *root,
                                     const struct record_unit *unit,
                                     const struct record_function *function) {
  struct record_function copy = *function;
  copy.place.file = from_root(arena, root, unit, function->place.file);
  copy.edits = ARENA_NEW(arena, struct record_edit, copy.edit_count);
  for (size_t i = 0; i < copy.edit_count; i++) {
    copy.edits[i] = function->edits[i];
    copy.edits[i].place.file = from_root(arena, root, unit, function->edits[i].place.file);
  }
  return copy;
}

static int64_t occurrences(const char *text, const char *sought) {
  int64_t count = 0;
  for (; (text = strstr(text, sought)); text++)
    count++;
  return count;
}

static int64_t count_insns(const char *listing) {
  return occurrences(listing, "\n") - occurrences(listing, RECORD_COPY_MARK);
}

static struct tally tally_of(const char *name, const char *file, const struct record_edit *edit) {
  if (record_is_refusal(edit))
    return (struct tally){name, file, .refusals = 1};
  return (struct tally){name, file, .edits = 1,
                        .removed = count_insns(edit->before) - count_insns(edit->after)};
}

static void add(struct tally *sum, struct tally part) {
  sum->edits += part.edits;
  sum->refusals += part.refusals;
  sum->removed += part.removed;
}

static void add_rows(struct arena *arena, struct summary *summary,
                     const struct record_function *function) {
  for (size_t i = 0; i < function->edit_count; i++) {
    const struct record_edit *edit = &function->edits[i];
    const struct tally rows[GROUPING_COUNT] = {
        [BY_PASS] =
            tally_of(arena_string(arena, edit->rewrite, strcspn(edit->rewrite, ".")), "", edit),
        [BY_REWRITE] = tally_of(edit->rewrite, "", edit),
        [BY_FILE] = tally_of(function->place.file, "", edit),
        [BY_FUNCTION] = tally_of(function->name, function->place.file, edit),
    };
    for (unsigned by = 0; by < GROUPING_COUNT; by++)
      ARENA_APPEND(arena, summary->tables[by].rows, summary->tables[by].row_count) = rows[by];
    add(&summary->total, rows[BY_PASS]);
  }
}

static int by_name(const void *left, const void *right) {
  const struct tally *a = left, *b = right;
  const int order = strcmp(a->name, b->name);
  return order ? order : strcmp(a->file, b->file);
}

static int by_edits(const void *left, const void *right) {
  const struct tally *a = left, *b = right;
  return a->edits == b->edits ? by_name(a, b) : a->edits < b->edits ? 1 : -1;
}

static void merge_rows(struct table *table) {
  if (!table->rows)
    return;
  qsort(table->rows, table->row_count, sizeof *table->rows, by_name);
  size_t last = 0;
  for (size_t i = 1; i < table->row_count; i++) {
    if (by_name(&table->rows[last], &table->rows[i]) == 0)
      add(&table->rows[last], table->rows[i]);
    else
      table->rows[++last] = table->rows[i];
  }
  table->row_count = last + 1;
  qsort(table->rows, table->row_count, sizeof *table->rows, by_edits);
}

struct summary summarise(const struct record_set *set) {
  struct summary summary = {.root = root_of(set),
                            .units = set->unit_count,
                            .tables = {[BY_PASS] = {.one = "pass", .many = "passes"},
                                       [BY_REWRITE] = {.one = "rewrite", .many = "rewrites"},
                                       [BY_FILE] = {.one = "file", .many = "files"},
                                       [BY_FUNCTION] = {.one = "function", .many = "functions"}}};
  for (size_t i = 0; i < set->unit_count; i++) {
    const struct record_unit *unit = &set->units[i];
    summary.functions += unit->function_count;
    for (size_t j = 0; j < unit->function_count; j++)
      if (unit->functions[j].edit_count)
        ARENA_APPEND(set->arena, summary.touched, summary.touched_count) =
            rooted(set->arena, summary.root, unit, &unit->functions[j]);
  }
  for (size_t i = 0; i < summary.touched_count; i++) {
    summary.changed_functions += record_edits_made(&summary.touched[i]) > 0;
    add_rows(set->arena, &summary, &summary.touched[i]);
  }
  for (unsigned by = 0; by < GROUPING_COUNT; by++)
    merge_rows(&summary.tables[by]);
  if (!*summary.root)
    summary.root = "/";
  return summary;
}
