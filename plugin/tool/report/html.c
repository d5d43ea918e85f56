/* The report as one HTML page that loads nothing. It reads in full without its script. */
#include "tool/report/summary.h"

#include <inttypes.h>
#include <stdarg.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none';"
    " style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<title>isaopt report</title>\n<style>\n"
    ":root{color-scheme:light dark;--rule:#8884;--bar:#2f7fc1}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:64rem;margin:2rem auto;padding:0 1rem}\n"
    "p,summary,h3,td:first-child{overflow-wrap:anywhere}\n"
    "small{opacity:.75;font-size:inherit;font-weight:400}\n"
    "dl{display:flex;flex-wrap:wrap;gap:1rem 2.5rem}dd{margin:0;font-size:1.8rem}\n"
    "section>div{max-height:28rem;overflow:auto}\n"
    "table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th{position:sticky;top:0;background:Canvas}th::first-letter{text-transform:uppercase}\n"
    "td,th{padding:.2rem .5rem;text-align:right;border-bottom:1px solid var(--rule)}\n"
    "tr>:first-child{text-align:left;width:40%}tr>:last-child{width:30%}\n"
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

static void print_totals(FILE *out, const struct summary *summary) {
  fill(out, "<p>The build in <code>$</code></p>\n", summary->root);
  fprintf(out,
          "<dl><div><dt>Units<dd>%zu</div><div><dt>Functions seen<dd>%zu</div>"
          "<div><dt>Functions changed<dd>%zu</div><div><dt>Edits made<dd>%zu</div>"
          "<div><dt>Edits refused<dd>%zu</div>"
          "<div><dt>Instructions removed<dd>%" PRId64 "</div></dl>\n",
          summary->units, summary->functions, summary->changed_functions, summary->total.edits,
          summary->total.refusals, summary->total.removed);
  fputs(summary->functions ? "<p><small>Instructions are counted as each edit is made, so the "
                             "finished code may differ by another number.</small></p>\n"
                           : "<p>" NO_FUNCTIONS_ADVICE "</p>\n",
        out);
}

/* A table that is also a bar chart of its edits. */
static void print_table(FILE *out, const struct table *table) {
  fprintf(out,
          "<section id=%s><h2>By %s</h2><div tabindex=0><table>\n"
          "<tr><th>%s<th>Removed<th>Refused<th>Edits<th>\n",
          table->many, table->one, table->one);
  const size_t most = table->rows[0].edits;
  for (size_t i = 0; i < table->row_count; i++) {
    const struct tally *row = &table->rows[i];
    fill(out, "<tr><td>$ <small>$</small>", row->name, row->file);
    fprintf(out, "<td>%" PRId64 "<td>%zu<td>%zu<td><div class=bar style='width:%.1f%%'></div>\n",
            row->removed, row->refusals, row->edits,
            most ? 100.0 * (double)row->edits / (double)most : 0);
  }
  fputs("</table></div></section>\n", out);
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

static void print_edits(FILE *out, const struct summary *summary) {
  fputs("<h2>Each edit</h2>\n<input id=filter type=search hidden aria-label='Filter the edits'"
        " placeholder='Filter by function, file, rewrite or code'>\n"
        "<p id=no-match hidden>No edit matches.</p>\n",
        out);
  for (size_t i = 0; i < summary->touched_count; i++) {
    const struct record_function *function = &summary->touched[i];
    fill(out, "<details><summary>$ <small>$", function->name, function->place.file);
    fprintf(out, ":%u (%zu)</small></summary>\n", function->place.line, function->edit_count);
    for (size_t j = 0; j < function->edit_count; j++)
      print_article(out, &function->edits[j]);
    fputs("</details>\n", out);
  }
  fputs(script, out);
}

void print_html_report(FILE *out, const struct summary *summary, const struct report_style *style) {
  (void)style; /* The page has everything. */
  fputs(head, out);
  print_totals(out, summary);
  if (summary->touched_count) {
    for (unsigned by = 0; by < GROUPING_COUNT; by++)
      print_table(out, &summary->tables[by]);
    print_edits(out, summary);
  }
  fputs("</html>\n", out);
}
