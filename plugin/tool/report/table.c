#include "tool/report/table.h"

#include <stdlib.h>

const struct figure_name figure_names[FIGURE_COUNT] = {
    [EDITS] = {"edits", "edits", "Edits made"},
    [REFUSALS] = {"refusals", "refused", "Edits refused"},
    [REMOVED] = {"removed", "removed", "Instructions removed"},
    [CODE_BYTES] = {"code_bytes", "code bytes", "Bytes of code"},
    [BYTES_SAVED] = {"bytes_saved", "bytes saved", "Bytes saved"},
    [EXECUTED] = {"executed", "insns executed", "Instructions executed"},
    [EXECUTED_SAVED] = {"executed_saved", "executed saved", "Executed ones saved"},
};

const char *const label_keys[LABEL_COUNT] = {"name", "file", "binary", "package"};

struct tally tally_named(const char *name, const char *file, const char *binary,
                         const char *package) {
  return (struct tally){.labels = {name, file, binary, package},
                        .is_known = {[EDITS] = true, [REFUSALS] = true, [REMOVED] = true}};
}

/* Only a damaged record could make a sum wrap. */
void tally_count(struct tally *tally, enum figure figure, int64_t amount) {
  tally->figures[figure] = (int64_t)((uint64_t)tally->figures[figure] + (uint64_t)amount);
  tally->is_known[figure] = true;
}

void tally_add(struct tally *sum, const struct tally *part) {
  for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
    if (part->is_known[figure])
      tally_count(sum, figure, part->figures[figure]);
}

bool tally_percent(const struct tally *tally, enum figure figure, double *percent) {
  if ((figure != BYTES_SAVED && figure != EXECUTED_SAVED) || !tally->is_known[figure])
    return false;
  const double saved = (double)tally->figures[figure];
  const double stock =
      saved + (double)tally->figures[figure == BYTES_SAVED ? CODE_BYTES : EXECUTED];
  *percent = stock > 0 ? 100 * saved / stock : 0;
  return true;
}

struct table table_empty(enum grouping grouping) {
  static const char *const names[GROUPING_COUNT][2] = {
      {"package", "packages"}, {"binary", "binaries"}, {"pass", "passes"},
      {"rewrite", "rewrites"}, {"file", "files"},      {"function", "functions"}};
  return (struct table){.one = names[grouping][0], .many = names[grouping][1]};
}

static int by_labels(const void *left, const void *right) {
  const struct tally *a = left, *b = right;
  int order = 0;
  for (enum label label = 0; label < LABEL_COUNT && !order; label++)
    order = strcmp(a->labels[label], b->labels[label]);
  return order;
}

void table_merge(struct table *table, bool (*keeps)(const struct tally *row)) {
  if (!table->rows)
    return;
  qsort(table->rows, table->row_count, sizeof *table->rows, by_labels);
  size_t kept = 0;
  for (size_t next = 0; next < table->row_count;) {
    struct tally sum = table->rows[next];
    while (++next < table->row_count && by_labels(&sum, &table->rows[next]) == 0)
      tally_add(&sum, &table->rows[next]);
    if (keeps(&sum))
      table->rows[kept++] = sum;
  }
  table->row_count = kept;
}

struct ordering {
  enum figure figure;
  bool ignores_sign;
};

static double weight(const struct tally *row, enum figure figure, bool ignores_sign) {
  const double value = (double)row->figures[figure];
  return ignores_sign && value < 0 ? -value : value;
}

static int by_figures(const void *left, const void *right, void *data) {
  const struct ordering *ordering = data;
  const enum figure figures[] = {ordering->figure, EDITS};
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
    const double a = weight(left, figures[i], ordering->ignores_sign);
    const double b = weight(right, figures[i], ordering->ignores_sign);
    if (a != b)
      return a < b ? 1 : -1;
  }
  return by_labels(left, right);
}

void table_sort(struct table *table, enum figure figure, bool ignores_sign) {
  if (table->rows)
    qsort_r(table->rows, table->row_count, sizeof *table->rows, by_figures,
            &(struct ordering){figure, ignores_sign});
}

bool table_has(const struct table *table, enum figure figure) {
  for (size_t i = 0; i < table->row_count; i++)
    if (table->rows[i].is_known[figure])
      return true;
  return false;
}
