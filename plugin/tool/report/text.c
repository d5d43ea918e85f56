/* The report as text. Names come last in a row, so that no length breaks the columns. */
#include "tool/report/summary.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { TITLE_WIDTH = 22 };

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

static int width_of(enum figure figure) {
  const int width = (int)strlen(figure_names[figure].heading);
  return width < 8 ? 8 : width;
}

void print_text_table(FILE *out, const struct table *table, size_t top) {
  if (!table->row_count)
    return;
  bool shows[FIGURE_COUNT];
  int indent = 0;
  fputc('\n', out);
  for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
    if ((shows[figure] = table_has(table, figure)))
      indent += fprintf(out, "%*s  ", width_of(figure), figure_names[figure].heading);
  fprintf(out, "%s\n", table->one);
  const size_t count = top && top < table->row_count ? top : table->row_count;
  for (const struct tally *row = table->rows; row < table->rows + count; row++) {
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
      if (row->is_known[figure])
        fprintf(out, "%*" PRId64 "  ", width_of(figure), row->figures[figure]);
      else if (shows[figure])
        fprintf(out, "%*s  ", width_of(figure), "-");
    for (enum label label = 0; label < LABEL_COUNT; label++) {
      fputs(label && *row->labels[label] ? "  " : "", out);
      print_plainly(out, row->labels[label]);
    }
    fputc('\n', out);
  }
  if (table->row_count > count)
    fprintf(out, "%*s... and %zu more; --top 0 lists all\n", indent, "", table->row_count - count);
}

static void print_title(FILE *out, const char *title) {
  fprintf(out, "%s:%*s", title, TITLE_WIDTH - (int)strlen(title), "");
}

static void print_names(FILE *out, const char *title, const char *const *names, size_t count) {
  if (!count)
    return;
  print_title(out, title);
  for (size_t i = 0; i < count; i++) {
    print_plainly(out, names[i]);
    fputs(i + 1 < count ? ", " : "\n", out);
  }
}

static void print_totals(FILE *out, const struct summary *summary) {
  print_names(out, "Build", &summary->root, 1);
  print_names(out, "isaopt", summary->releases.items, summary->releases.count);
  print_names(out, "GCC", summary->compilers.items, summary->compilers.count);
  print_names(out, "Target", &summary->target, 1);
  print_names(out, "Tuned for", summary->cpus.items, summary->cpus.count);
  fprintf(out, "%-*s %zu\n%-*s %zu\n%-*s %zu\n", TITLE_WIDTH, "Units:", summary->units, TITLE_WIDTH,
          "Functions seen:", summary->functions, TITLE_WIDTH,
          "Functions changed:", summary->changed_functions);
  for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
    if (!summary->total.is_known[figure])
      continue;
    print_title(out, figure_names[figure].title);
    fprintf(out, "%" PRId64, summary->total.figures[figure]);
    double percent = 0;
    if (tally_percent(&summary->total, figure, &percent))
      fprintf(out, " (%.2f%%)", percent);
    fputc('\n', out);
  }
  const char *scope = describe_scope(summary);
  fprintf(out, "%s%s", *scope ? "\n" : "", scope);
}

static void print_warnings(FILE *out, const struct summary *summary, size_t top) {
  const struct warning *warnings = summary->warnings;
  for (size_t first = 0, end = 0; first < summary->warning_count; first = end) {
    fputc('\n', out);
    for (; end < summary->warning_count && strcmp(warnings[end].kind, warnings[first].kind) == 0;
         end++) {
      if (top && end - first >= top)
        continue;
      fputs("warning: ", out);
      print_plainly(out, warnings[end].package);
      fputs(*warnings[end].package ? ": " : "", out);
      print_plainly(out, warnings[end].subject);
      fputc(' ', out);
      print_plainly(out, warnings[end].text);
      fputc('\n', out);
    }
    if (top && end - first > top)
      fprintf(out, "... and %zu more such; --top 0 lists all\n", end - first - top);
  }
}

static void print_summary(FILE *out, const struct summary *summary, const struct report *report) {
  print_totals(out, summary);
  print_warnings(out, summary, report->top);
  for (enum grouping by = 0; by < GROUPING_COUNT; by++)
    print_text_table(out, &summary->tables[by], grouping_is_long(by) ? report->top : 0);
  for (size_t i = 0; report->lists_edits && i < summary->touched_count; i++) {
    for (size_t j = 0; j < summary->touched[i].edit_count; j++) {
      fputc('\n', out);
      print_edit(out, &summary->touched[i], &summary->touched[i].edits[j]);
    }
  }
}

void print_text_report(FILE *out, const struct report *report) {
  for (size_t i = 0; i < report->count; i++) {
    fputs(i ? "\n\n" : "", out);
    print_summary(out, &report->summaries[i], report);
  }
}
