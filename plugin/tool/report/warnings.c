/* Says where a build, or its report, is not what the figures suggest. */
#include "tool/report/summary.h"

#include <search.h>
#include <stdlib.h>

enum { MOST_EXAMPLES = 3 };

static void warn(struct summary *summary, const struct build *build, const char *kind,
                 const char *subject, const char *text) {
  ARENA_APPEND(summary->arena, summary->warnings, summary->warning_count) =
      (struct warning){kind, build->package->name, subject, text};
}

static int by_text(const void *left, const void *right) { return strcmp(left, right); }

static void keep(void *key) { (void)key; }

void warn_of_units(struct summary *summary, const struct build *build) {
  void *linked = NULL;
  for (size_t i = 0; i < build->link_count; i++) {
    char *keys = arena_format(summary->arena, "%s", build->links[i]->inputs);
    while (keys)
      tsearch(strsep(&keys, "\n"), &linked, by_text);
  }
  for (size_t i = 0; i < build->unit_count; i++) {
    const struct record_unit *unit = build->units[i];
    const char *source = build_file_name(build, unit, unit->source);
    if (*unit->lto_key && !tfind(unit->lto_key, &linked, by_text))
      warn(summary, build, "lto-not-linked", source,
           "was compiled for LTO, and no link ran the plugin on it");
    if (unit->is_disabled)
      warn(summary, build, "disabled", source, "was compiled with the plugin disabled");
  }
  tdestroy(linked, keep);
}

/* The largest, which start-up code and stubs are not. */
static const char *unrecorded_functions(struct arena *arena, const struct matches *matches) {
  const char *text = "";
  int64_t limit = INT64_MAX;
  for (unsigned i = 0; i < MOST_EXAMPLES; i++) {
    const struct binary_function *largest = NULL;
    for (size_t j = 0; j < matches->count; j++) {
      const struct binary_function *symbol = matches->items[j].symbol;
      if (!matches->items[j].function && symbol->bytes < limit &&
          (!largest || symbol->bytes > largest->bytes))
        largest = symbol;
    }
    if (!largest)
      break;
    text = arena_format(arena, "%s%s%s", text,
                        i ? ", " : "; its largest functions without one are ", largest->symbol);
    limit = largest->bytes;
  }
  return text;
}

static bool has_edited_unit(const struct build *build, const struct matches *matches) {
  for (size_t i = 0; i < matches->count; i++)
    if (matches->items[i].function && *build->units[matches->items[i].unit]->id)
      return true;
  return false;
}

void warn_of_binary(struct summary *summary, const struct build *build,
                    const struct shipped *shipped, const struct matches *matches) {
  const struct binary *binary = &shipped->content;
  const size_t unrecorded = matches->unrecorded_units;
  if (build->package->has_baseline && !shipped->baseline)
    warn(summary, build, "no-baseline", shipped->name, "is not in the baseline");
  if (!binary->stamp_count)
    warn(summary, build, "not-edited", shipped->name, "holds no code that isaopt edited");
  else if (!binary->has_symbols)
    warn(summary, build, "no-symbols", shipped->name,
         "is stripped, so its functions and edits are not counted; give its debug file or an "
         "unstripped copy with --symbols");
  else if (unrecorded || (!binary->unit_count && !has_edited_unit(build, matches)))
    warn(summary, build, "no-record", shipped->name,
         arena_format(summary->arena,
                      "holds edited code that left no record%s, as from a cache or another build%s",
                      unrecorded ? arena_format(summary->arena, " (units: %zu)", unrecorded) : "",
                      unrecorded_functions(summary->arena, matches)));
}

void warn_of_unmeasured(struct summary *summary, const struct build *build, const char *subject) {
  warn(summary, build, "not-measured", subject,
       "has units whose savings were not measured; give --binaries and --baseline");
}

static int by_kind(const void *left, const void *right) {
  const struct warning *a = left, *b = right;
  int order = strcmp(a->kind, b->kind);
  order = order ? order : strcmp(a->package, b->package);
  return order ? order : strcmp(a->subject, b->subject);
}

/* A source that was compiled twice is named once. */
void sort_warnings(struct summary *summary) {
  if (!summary->warnings)
    return;
  qsort(summary->warnings, summary->warning_count, sizeof *summary->warnings, by_kind);
  size_t last = 0;
  for (size_t i = 1; i < summary->warning_count; i++)
    if (by_kind(&summary->warnings[last], &summary->warnings[i]) != 0)
      summary->warnings[++last] = summary->warnings[i];
  summary->warning_count = last + 1;
}

const char *describe_scope(const struct summary *summary) {
  const struct {
    size_t count;
    const char *what;
  } left_out[] = {{summary->probes, "configure's probes"},
                  {summary->lto_units, "compiled for LTO, whose code a link makes"},
                  {summary->unshipped_units, "in no shipped binary"}};
  const char *text = summary->counts_all_compiled
                         ? "All that was compiled counts, tests too; --binaries confines the "
                           "report to what is shipped.\n"
                         : "";
  for (size_t i = 0; i < sizeof left_out / sizeof *left_out; i++)
    if (left_out[i].count)
      text = arena_format(summary->arena, "%sUnits left out as %s: %zu.\n", text, left_out[i].what,
                          left_out[i].count);
  return summary->functions
             ? text
             : arena_format(summary->arena,
                            "%sNo function counts. The plugin does nothing at -O0 and -Og, and "
                            "with -flto the link needs its flags too.\n",
                            text);
}
