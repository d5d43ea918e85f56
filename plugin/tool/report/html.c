/* The report as one HTML page that loads nothing. It reads in full without its script. */
#include "tool/report/summary.h"

#include <inttypes.h>
#include <stdarg.h>

/* A browser is slow to open every function and edit of a distribution. */
enum { TOP_OF_PACKAGES = 1000 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none';"
    " style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<title>isaopt report</title>\n<style>\n"
    ":root{color-scheme:light dark;--rule:#8884;--bar:#2f7fc1}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:72rem;margin:2rem auto;padding:0 1rem}\n"
    "p,li,summary,h3,td:first-child{overflow-wrap:anywhere}\n"
    "small{opacity:.75;font-size:inherit;font-weight:400}\n"
    "dl{display:flex;flex-wrap:wrap;gap:1rem 2.5rem}dd{margin:0;font-size:1.8rem}\n"
    "dd small{font-size:1rem}.scope{white-space:pre-line}\n"
    "section>div{max-height:28rem;overflow:auto}\n"
    "table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th{position:sticky;top:0;background:Canvas}th::first-letter{text-transform:uppercase}\n"
    "td,th{padding:.2rem .5rem;text-align:right;border-bottom:1px solid var(--rule)}\n"
    "tr>:first-child{text-align:left;width:30%;min-width:8rem}\n"
    "tr>:last-child{width:16%;min-width:6rem}\n"
    "td+td{white-space:nowrap}.warnings{border-left:.25rem solid #d97706}\n"
    ".bar{height:.8rem;background:var(--bar);print-color-adjust:exact}\n"
    "input{font:inherit;width:100%;box-sizing:border-box;padding:.4rem;margin-bottom:.8rem}\n"
    "summary{cursor:pointer;padding:.25rem 0}details{border-top:1px solid var(--rule)}\n"
    "article{margin:.6rem 0 1.2rem 1rem}h3{font-size:1rem;margin:0}\n"
    "pre{margin:.3rem 0;padding:.4rem;overflow:auto;max-height:24rem;background:#8881}\n"
    "figure{margin:0;min-width:0}figcaption{font-size:.85rem}\n"
    ".code{display:grid;grid-template-columns:repeat(auto-fit,minmax(15rem,1fr));gap:.6rem}\n"
    ".before{background:#d5000018}.after{background:#00a04018}\n"
    ".code pre:empty::before{content:'nothing';font-style:italic}\n"
    "</style>\n<h1>isaopt report</h1>\n";

static const char script[] =
    "<script>\n"
    "const filter = document.getElementById('filter');\n"
    "filter.hidden = false;\n"
    "filter.addEventListener('input', () => {\n"
    "  const words = filter.value.toLowerCase().split(/\\s+/).filter(Boolean);\n"
    "  const functions = [...document.querySelectorAll('details')];\n"
    "  for (const each of functions) {\n"
    "    const edits = [...each.querySelectorAll('article')];\n"
    "    for (const edit of edits) {\n"
    "      const text = `${each.firstChild.textContent} ${edit.textContent}`.toLowerCase();\n"
    "      edit.hidden = !words.every(word => text.includes(word));\n"
    "    }\n"
    "    each.hidden = edits.every(edit => edit.hidden);\n"
    "  }\n"
    "  const shown = functions.filter(each => !each.hidden);\n"
    "  for (const each of shown) each.open = words.length > 0 && shown.length <= 50;\n"
    "  document.getElementById('no-match').hidden = shown.length > 0;\n"
    "});\n"
    "</script>\n";

static void print_escaped(FILE *out, const char *text) {
  for (; *text; text++) {
    if (*text == '<' || *text == '>' || *text == '&')
      fprintf(out, "&#%d;", *text);
    else
      fputc(*text, out);
  }
}

/* Prints markup with a user's text in place of each '$', which must stand outside any tag. */
static void fill(FILE *out, const char *markup, ...) {
  va_list texts;
  va_start(texts, markup);
  for (; *markup; markup++) {
    if (*markup == '$')
      print_escaped(out, va_arg(texts, const char *));
    else
      fputc(*markup, out);
  }
  va_end(texts);
}

static void print_names(FILE *out, const char *lead, const struct names *names) {
  for (size_t i = 0; i < names->count; i++)
    fill(out, "$$", i ? " and " : lead, names->items[i]);
}

static void print_figure(FILE *out, const struct tally *tally, enum figure figure) {
  if (tally->is_known[figure])
    fprintf(out, "%" PRId64, tally->figures[figure]);
  double percent = 0;
  if (tally_percent(tally, figure, &percent))
    fprintf(out, " <small>%.2f%%</small>", percent);
}

static void print_totals(FILE *out, const struct summary *summary) {
  fill(out, "<p>The build in <code>$</code>, for <strong>$</strong>", summary->root,
       summary->target);
  print_names(out, ", tuned for ", &summary->cpus);
  print_names(out, ", by GCC ", &summary->compilers);
  print_names(out, ", with isaopt ", &summary->releases);
  fprintf(out,
          "</p>\n<dl><div><dt>Units<dd>%zu</div><div><dt>Functions seen<dd>%zu</div>"
          "<div><dt>Functions changed<dd>%zu</div>",
          summary->units, summary->functions, summary->changed_functions);
  for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
    if (!summary->total.is_known[figure])
      continue;
    fprintf(out, "<div><dt>%s<dd>", figure_names[figure].title);
    print_figure(out, &summary->total, figure);
    fputs("</div>", out);
  }
  fill(out,
       "</dl>\n<p class=scope><small>$Instructions removed are counted as each edit is made; "
       "savings are measured on the finished code.</small></p>\n",
       describe_scope(summary));
}

static void print_warnings(FILE *out, const struct summary *summary) {
  if (!summary->warning_count)
    return;
  fputs("<section><h2>Warnings</h2><div class=warnings tabindex=0><ul>\n", out);
  for (size_t i = 0; i < summary->warning_count; i++) {
    const struct warning *warning = &summary->warnings[i];
    fill(out, "<li>$$<strong>$</strong> $\n", warning->package, *warning->package ? ": " : "",
         warning->subject, warning->text);
  }
  fputs("</ul></div></section>\n", out);
}

/* A table that is also a bar chart of what it is sorted by. */
static void print_table(FILE *out, const struct table *table, size_t top) {
  if (!table->row_count)
    return;
  fprintf(out, "<section class=%s><h2>By %s</h2><div tabindex=0><table>\n<tr><th>%s", table->many,
          table->one, table->one);
  bool shows[FIGURE_COUNT];
  for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
    if ((shows[figure] = table_has(table, figure)))
      fprintf(out, "<th>%s", figure_names[figure].heading);
  const enum figure charted = leading_figure(table);
  fprintf(out, "<th><small>%s</small>\n", figure_names[charted].heading);
  const double most = (double)table->rows[0].figures[charted];
  const size_t count = top && top < table->row_count ? top : table->row_count;
  for (const struct tally *row = table->rows; row < table->rows + count; row++) {
    fill(out, "<tr><td>$ <small>$ $ $</small>", row->labels[LABEL_NAME], row->labels[LABEL_FILE],
         row->labels[LABEL_BINARY], row->labels[LABEL_PACKAGE]);
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
      fputs(shows[figure] ? "<td>" : "", out);
      print_figure(out, row, figure);
    }
    const double value = (double)row->figures[charted];
    fprintf(out, "<td><div class=bar style='width:%.1f%%'></div>\n",
            value > 0 ? 100 * value / most : 0);
  }
  fputs("</table></div>", out);
  if (count < table->row_count)
    fprintf(out, "<p><small>And %zu more; --top 0 lists all.</small></p>",
            table->row_count - count);
  fputs("</section>\n", out);
}

static void print_article(FILE *out, const struct record_edit *edit) {
  fill(out, "<article><h3>$ <small>$", edit->rewrite, edit->place.file);
  fprintf(out, ":%u</small></h3>\n", edit->place.line);
  if (record_is_refusal(edit))
    fill(out, "<p><strong>Refused by the checker:</strong> $</p>\n", edit->refusal);
  if (*edit->source)
    fill(out, "<pre class=source>$</pre>\n", edit->source);
  fill(out,
       "<div class=code><figure><figcaption>Before</figcaption> <pre class=before>$</pre></figure>"
       "<figure><figcaption>After</figcaption> <pre class=after>$</pre></figure></div></article>\n",
       edit->before, edit->after);
}

static void print_functions(FILE *out, const struct summary *summary, const char *target) {
  for (size_t i = 0; i < summary->touched_count; i++) {
    const struct record_function *function = &summary->touched[i];
    fill(out, "<details><summary>$ <small>$", function->name, function->place.file);
    fprintf(out, ":%u (%zu)", function->place.line, function->edit_count);
    fill(out, " $</small></summary>\n", target);
    for (size_t j = 0; j < function->edit_count; j++)
      print_article(out, &function->edits[j]);
    fputs("</details>\n", out);
  }
}

static void print_edits(FILE *out, const struct report *report) {
  fputs("<h2>Each edit</h2>\n<input id=filter type=search hidden aria-label='Filter the edits'"
        " placeholder='Filter by function, file, rewrite or code'>\n"
        "<p id=no-match hidden>No edit matches.</p>\n",
        out);
  for (size_t i = 0; i < report->count; i++)
    print_functions(out, &report->summaries[i],
                    report->count > 1 ? report->summaries[i].target : "");
  fputs(script, out);
}

void print_html_report(FILE *out, const struct report *report) {
  const bool is_list = report->summaries->tables[BY_PACKAGE].row_count > 1;
  const size_t top = report->has_top ? report->top : is_list ? TOP_OF_PACKAGES : 0;
  bool has_edits = false;
  fputs(head, out);
  for (size_t i = 0; i < report->count; i++) {
    const struct summary *summary = &report->summaries[i];
    fputs(i ? "<hr>\n" : "", out);
    print_totals(out, summary);
    print_warnings(out, summary);
    for (enum grouping by = 0; by < GROUPING_COUNT; by++)
      print_table(out, &summary->tables[by], grouping_is_long(by) ? top : 0);
    has_edits |= summary->touched_count > 0;
  }
  if (has_edits && (!is_list || report->lists_edits))
    print_edits(out, report);
  fputs("</html>\n", out);
}
