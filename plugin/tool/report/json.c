/* The report as JSON. */
#include "report/write.h"
#include "tool/report/summary.h"

#include <jansson.h>

enum { SUMMARY_VERSION = 1 };

static json_t *with_counts(json_t *object, const struct tally *tally) {
  json_object_update_new(object, json_pack("{sI sI sI}", "edits", (json_int_t)tally->edits,
                                           "refusals", (json_int_t)tally->refusals, "removed",
                                           (json_int_t)tally->removed));
  return object;
}

static json_t *table_json(const struct table *table) {
  json_t *rows = json_array();
  for (size_t i = 0; i < table->row_count; i++) {
    const struct tally *row = &table->rows[i];
    json_t *names = json_pack("{ss ss*}", "name", row->name, "file", *row->file ? row->file : NULL);
    json_array_append_new(rows, with_counts(names, row));
  }
  return rows;
}

static json_t *edits_json(const struct summary *summary, bool refused) {
  json_t *edits = json_array();
  for (size_t i = 0; i < summary->touched_count; i++) {
    const struct record_function *function = &summary->touched[i];
    for (size_t j = 0; j < function->edit_count; j++) {
      if (record_is_refusal(&function->edits[j]) != refused)
        continue;
      json_t *edit = record_edit_json(&function->edits[j]);
      json_object_set_new(edit, "function", json_string(function->name));
      json_array_append_new(edits, edit);
    }
  }
  return edits;
}

void print_json_report(FILE *out, const struct summary *summary, const struct report_style *style) {
  json_t *totals = json_pack("{sI sI sI}", "units", (json_int_t)summary->units, "functions",
                             (json_int_t)summary->functions, "changed_functions",
                             (json_int_t)summary->changed_functions);
  json_t *root = json_pack("{ss si ss so}", "format", "isaopt-summary", "version", SUMMARY_VERSION,
                           "root", summary->root, "totals", with_counts(totals, &summary->total));
  for (unsigned by = 0; by < GROUPING_COUNT; by++)
    json_object_set_new(root, summary->tables[by].many, table_json(&summary->tables[by]));
  if (style->lists_edits) {
    json_object_set_new(root, "edits", edits_json(summary, false));
    json_object_set_new(root, "refusals", edits_json(summary, true));
  }
  json_dumpf(root, out, JSON_INDENT(1));
  fputc('\n', out);
  json_decref(root);
}
