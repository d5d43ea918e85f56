/* `isaopt compare`: one report's figures less another's. */
#include "tool/command.h"
#include "tool/report/summary.h"

#include <getopt.h>
#include <jansson.h>
#include <stdlib.h>

enum side { OLD, NEW, SIDE_COUNT };

static const char *text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static json_t *load(const char *path) {
  json_error_t error;
  json_t *root = json_load_file(path, 0, &error);
  if (!root && error.line < 0)
    fprintf(stderr, "isaopt: %s\n", error.text);
  else if (!root)
    fprintf(stderr, "isaopt: %s:%d: %s; give what 'isaopt report --format json' wrote\n", path,
            error.line, error.text);
  else if (strcmp(text_at(root, "format"), SUMMARY_FORMAT) != 0 ||
           json_integer_value(json_object_get(root, "version")) != SUMMARY_VERSION)
    fprintf(stderr, "isaopt: %s:1: this is not what 'isaopt report --format json' writes\n", path);
  else if (!json_is_object(json_object_get(root, "totals")))
    fprintf(stderr, "isaopt: %s:1: the report has no totals; choose one target with --target\n",
            path);
  else
    return root;
  json_decref(root);
  return NULL;
}

static void print_setting(json_t *const *reports, const char *title, const char *key) {
  printf("%-22s", title);
  for (enum side side = OLD; side < SIDE_COUNT; side++) {
    const json_t *list = json_object_get(reports[side], key);
    fputs(side == OLD ? " " : " -> ", stdout);
    print_plainly(stdout, text_at(reports[side], key));
    for (size_t i = 0; i < json_array_size(list); i++) {
      const char *name = json_string_value(json_array_get(list, i));
      fputs(i ? ", " : "", stdout);
      print_plainly(stdout, name ? name : "");
    }
  }
  putchar('\n');
}

static const json_t *total_of(const json_t *report, enum figure figure) {
  return json_object_get(json_object_get(report, "totals"), figure_names[figure].key);
}

static bool is_in_both(json_t *const *reports, enum figure figure) {
  return json_is_integer(total_of(reports[OLD], figure)) &&
         json_is_integer(total_of(reports[NEW], figure));
}

static void print_totals(json_t *const *reports) {
  print_setting(reports, "isaopt", "isaopt");
  print_setting(reports, "GCC", "compilers");
  print_setting(reports, "Target", "target");
  print_setting(reports, "Tuned for", "cpus");
  for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
    if (is_in_both(reports, figure))
      printf("%-22s %" JSON_INTEGER_FORMAT " -> %" JSON_INTEGER_FORMAT "\n",
             figure_names[figure].title, json_integer_value(total_of(reports[OLD], figure)),
             json_integer_value(total_of(reports[NEW], figure)));
  printf("%-22s %zu -> %zu\n", "Warnings",
         json_array_size(json_object_get(reports[OLD], "warnings")),
         json_array_size(json_object_get(reports[NEW], "warnings")));
}

/* A report lists only the files and functions that were changed, so one that it lacks saved
 * nothing, but may have any size. The folder of a package's build is no part of its name. */
static struct tally read_row(json_t *const *reports, enum side side, enum grouping by,
                             const json_t *object) {
  struct tally row = {0};
  for (enum label label = 0; label < LABEL_COUNT; label++)
    row.labels[label] =
        by == BY_PACKAGE && label == LABEL_FILE ? "" : text_at(object, label_keys[label]);
  for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
    const json_t *value = json_object_get(object, figure_names[figure].key);
    const uint64_t amount = (uint64_t)json_integer_value(value);
    const bool is_size = figure == CODE_BYTES || figure == EXECUTED;
    if (json_is_integer(value) && is_in_both(reports, figure) && (by <= BY_BINARY || !is_size))
      tally_count(&row, figure, (int64_t)(side == OLD ? -amount : amount));
  }
  return row;
}

static bool differs(const struct tally *row) {
  for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
    if (row->figures[figure])
      return true;
  return false;
}

static void print_differences(json_t *const *reports, size_t top) {
  struct arena *arena = arena_create();
  bool has_rows = false;
  for (enum grouping by = 0; by < GROUPING_COUNT; by++) {
    struct table table = table_empty(by);
    for (enum side side = OLD; side < SIDE_COUNT; side++) {
      const json_t *rows = json_object_get(reports[side], table.many);
      for (size_t i = 0; i < json_array_size(rows); i++)
        ARENA_APPEND(arena, table.rows, table.row_count) =
            read_row(reports, side, by, json_array_get(rows, i));
    }
    table_merge(&table, differs);
    table_sort(&table, leading_figure(&table), true);
    if (table.row_count && !has_rows)
      puts("\nThe rows that differ, as the new figure less the old:");
    has_rows |= table.row_count > 0;
    print_text_table(stdout, &table, grouping_is_long(by) ? top : 0);
  }
  if (!has_rows)
    puts("\nNo row differs.");
  arena_destroy(arena);
}

int compare_command(int argc, char **argv) {
  static const struct option options[] = {{"top", required_argument, NULL, 't'}, {0}};
  size_t top = DEFAULT_TOP;
  for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;)
    if (option != 't' || !parse_top(optarg, &top))
      return EXIT_USAGE;
  if (argc - optind != SIDE_COUNT)
    return EXIT_USAGE;
  json_t *const reports[SIDE_COUNT] = {load(argv[optind]), load(argv[optind + 1])};
  const bool is_read = reports[OLD] && reports[NEW];
  if (is_read) {
    print_totals(reports);
    print_differences(reports, top);
  }
  json_decref(reports[OLD]);
  json_decref(reports[NEW]);
  return is_read ? EXIT_SUCCESS : EXIT_FAILURE;
}
