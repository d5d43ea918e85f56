/* The report as text. Names come last in a row, so that no length breaks the columns. */
#include "tool/report/summary.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static void print_span(FILE *out, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    fputc(iscntrl((unsigned char)text[i]) && text[i] != '\t' ? '?' : text[i], out);
}

void print_plainly(FILE *out, const char *text) { print_span(out, text, strlen(text)); }

static void print_lines(FILE *out, const char *prefix, const char *text) {
  for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
    fputs(prefix, out);
    print_span(out, text, (size_t)(end - text));
    fputc('\n', out);
  }
}

void print_edit(FILE *out, const struct record_function *function, const struct record_edit *edit) {
  print_plainly(out, edit->place.file);
  fprintf(out, ":%u: ", edit->place.line);
  print_plainly(out, edit->rewrite);
  fputs(" in '", out);
  print_plainly(out, function->name);
  fputs(record_is_refusal(edit) ? "' was refused: " : "'", out);
  print_plainly(out, edit->refusal);
  fputs("\n    ", out);
  print_plainly(out, edit->source);
  fputc('\n', out);
  print_lines(out, "  - ", edit->before);
  print_lines(out, "  + ", edit->after);
}

static void print_table(FILE *out, const struct table *table, size_t most) {
  fprintf(out, "\n%8s %8s %8s  %s\n", "edits", "refused", "removed", table->one);
  for (size_t i = 0; i < table->row_count && i < most; i++) {
    const struct tally *row = &table->rows[i];
    fprintf(out, "%8zu %8zu %8" PRId64 "  ", row->edits, row->refusals, row->removed);
    print_plainly(out, row->name);
    fputs(*row->file ? "  " : "", out);
    print_plainly(out, row->file);
    fputc('\n', out);
  }
  if (table->row_count > most)
    fprintf(out, "%28s... and %zu more; --top 0 lists all\n", "", table->row_count - most);
}

void print_text_report(FILE *out, const struct summary *summary, const struct report_style *style) {
  fputs("Build:                ", out);
  print_plainly(out, summary->root);
  fprintf(out,
          "\nUnits:                %zu\nFunctions seen:       %zu\nFunctions changed:    %zu\n"
          "Edits made:           %zu\nEdits refused:        %zu\nInstructions removed: %" PRId64
          "\n",
          summary->units, summary->functions, summary->changed_functions, summary->total.edits,
          summary->total.refusals, summary->total.removed);
  if (!summary->functions)
    fputs("\n" NO_FUNCTIONS_ADVICE "\n", out);
  for (unsigned by = 0; by < GROUPING_COUNT && summary->touched_count; by++)
    print_table(out, &summary->tables[by], by >= BY_FILE && style->top ? style->top : SIZE_MAX);
  for (size_t i = 0; style->lists_edits && i < summary->touched_count; i++) {
    for (size_t j = 0; j < summary->touched[i].edit_count; j++) {
      fputc('\n', out);
      print_edit(out, &summary->touched[i], &summary->touched[i].edits[j]);
    }
  }
}
