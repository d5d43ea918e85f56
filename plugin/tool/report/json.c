/* The report as JSON. */
#include "report/write.h"
#include "tool/report/summary.h"

#include <jansson.h>

static json_t *with_figures(json_t *object, const struct tally *tally) {
  for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
    if (tally->is_known[figure])
      json_object_set_new(object, figure_names[figure].key, json_integer(tally->figures[figure]));
  return object;
}

static json_t *table_json(const struct table *table) {
  json_t *rows = json_array();
  for (size_t i = 0; i < table->row_count; i++) {
    const struct tally *row = &table->rows[i];
    json_t *labels = json_object();
    for (enum label label = 0; label < LABEL_COUNT; label++)
      if (label == LABEL_NAME || *row->labels[label])
        json_object_set_new(labels, label_keys[label], record_text_json(row->labels[label]));
    json_array_append_new(rows, with_figures(labels, row));
  }
  return rows;
}

static json_t *names_json(const struct names *names) {
  json_t *list = json_array();
  for (size_t i = 0; i < names->count; i++)
    json_array_append_new(list, record_text_json(names->items[i]));
  return list;
}

static json_t *warnings_json(const struct summary *summary) {
  json_t *list = json_array();
  for (size_t i = 0; i < summary->warning_count; i++) {
    const struct warning *warning = &summary->warnings[i];
    json_array_append_new(list, json_pack("{ss so so so}", "kind", warning->kind, "package",
                                          record_text_json(warning->package), "subject",
                                          record_text_json(warning->subject), "text",
                                          record_text_json(warning->text)));
  }
  return list;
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

static json_t *head_json(void) {
  return json_pack("{ss si}", "format", SUMMARY_FORMAT, "version", SUMMARY_VERSION);
}

static json_t *summary_json(const struct summary *summary, bool lists_edits) {
  json_t *totals = json_pack("{sI sI sI}", "units", (json_int_t)summary->units, "functions",
                             (json_int_t)summary->functions, "changed_functions",
                             (json_int_t)summary->changed_functions);
  json_t *left_out =
      json_pack("{sI sI sI}", "probes", (json_int_t)summary->probes, "lto",
                (json_int_t)summary->lto_units, "unshipped", (json_int_t)summary->unshipped_units);
  json_t *root = head_json();
  json_object_update_new(
      root, json_pack("{ss so so so so so so so}", "root", summary->root, "target",
                      record_text_json(summary->target), "isaopt", names_json(&summary->releases),
                      "compilers", names_json(&summary->compilers), "cpus",
                      names_json(&summary->cpus), "totals", with_figures(totals, &summary->total),
                      "left_out", left_out, "warnings", warnings_json(summary)));
  for (enum grouping by = 0; by < GROUPING_COUNT; by++)
    json_object_set_new(root, summary->tables[by].many, table_json(&summary->tables[by]));
  if (lists_edits) {
    json_object_set_new(root, "edits", edits_json(summary, false));
    json_object_set_new(root, "refusals", edits_json(summary, true));
  }
  return root;
}

void print_json_report(FILE *out, const struct report *report) {
  json_t *targets = json_array(), *several = head_json();
  json_object_set_new(several, "targets", targets);
  for (size_t i = 0; i < report->count; i++)
    json_array_append_new(targets, summary_json(&report->summaries[i], report->lists_edits));
  json_dumpf(report->count == 1 ? json_array_get(targets, 0) : several, out, JSON_INDENT(1));
  fputc('\n', out);
  json_decref(several);
}
