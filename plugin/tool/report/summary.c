#include "tool/report/summary.h"

/* Sums one build. */
struct summing {
  struct summary *summary;
  const struct build *build;
  bool **is_listed; /* For each function of each unit; null for a unit that has not counted. */
};

static int64_t occurrences(const char *text, const char *sought) {
  int64_t count = 0;
  for (; (text = strstr(text, sought)); text++)
    count++;
  return count;
}

static int64_t count_insns(const char *listing) {
  return occurrences(listing, "\n") - occurrences(listing, RECORD_COPY_MARK);
}

static void count_edit(struct tally *tally, const struct record_edit *edit) {
  tally_count(tally, record_is_refusal(edit) ? REFUSALS : EDITS, 1);
  if (!record_is_refusal(edit))
    tally_count(tally, REMOVED, count_insns(edit->before) - count_insns(edit->after));
}

/* `amount` is CODE_BYTES or EXECUTED. */
static void count_pair(struct tally *tally, enum figure amount, struct record_pair pair) {
  if (pair.edited != RECORD_UNKNOWN)
    tally_count(tally, amount, pair.edited);
  if (record_is_known(pair))
    tally_count(tally, amount == CODE_BYTES ? BYTES_SAVED : EXECUTED_SAVED,
                pair.stock - pair.edited);
}

/* The bytes of a whole are not those of its functions: there is padding, and other code. */
static void forget_bytes(struct tally *tally) {
  tally->figures[CODE_BYTES] = tally->figures[BYTES_SAVED] = 0;
  tally->is_known[CODE_BYTES] = tally->is_known[BYTES_SAVED] = false;
}

static void add_row(struct summary *summary, enum grouping by, struct tally row) {
  ARENA_APPEND(summary->arena, summary->tables[by].rows, summary->tables[by].row_count) = row;
}

/* Passes and rewrites are few, and their edits many. */
static struct tally *row_named(struct summary *summary, enum grouping by, const char *name,
                               size_t length) {
  struct table *table = &summary->tables[by];
  for (size_t i = 0; i < table->row_count; i++) {
    const char *known = table->rows[i].labels[LABEL_NAME];
    if (strncmp(known, name, length) == 0 && !known[length])
      return &table->rows[i];
  }
  add_row(summary, by, tally_named(arena_string(summary->arena, name, length), "", "", ""));
  return &table->rows[table->row_count - 1];
}

static void list_edits(const struct summing *summing, const struct record_unit *unit,
                       const struct record_function *function) {
  struct summary *summary = summing->summary;
  struct record_function copy = *function;
  copy.place.file = build_file_name(summing->build, unit, function->place.file);
  copy.edits = ARENA_COPY(summary->arena, function->edits, copy.edit_count);
  for (size_t i = 0; i < copy.edit_count; i++)
    copy.edits[i].place.file = build_file_name(summing->build, unit, copy.edits[i].place.file);
  ARENA_APPEND(summary->arena, summary->touched, summary->touched_count) = copy;
}

static void count_unit(const struct summing *summing, size_t index) {
  struct summary *summary = summing->summary;
  const struct record_unit *unit = summing->build->units[index];
  if (summing->is_listed[index])
    return;
  summing->is_listed[index] = ARENA_NEW(summary->arena, bool, unit->function_count);
  summary->units++;
}

static struct tally count_function(const struct summing *summing, size_t index,
                                   const struct record_function *function, const char *binary,
                                   struct record_pair bytes) {
  struct summary *summary = summing->summary;
  const struct record_unit *unit = summing->build->units[index];
  const char *file = build_file_name(summing->build, unit, function->place.file);
  const char *package = summing->build->package->name;
  count_unit(summing, index);
  names_add(summary->arena, &summary->cpus, function->cpu);
  summary->functions++;
  summary->changed_functions += record_edits_made(function) > 0;
  bool *is_listed = &summing->is_listed[index][function - unit->functions];
  if (function->edit_count && !*is_listed)
    list_edits(summing, unit, function);
  *is_listed = true;

  struct tally row = tally_named(function->name, file, binary, package);
  for (size_t i = 0; i < function->edit_count; i++) {
    const struct record_edit *edit = &function->edits[i];
    count_edit(&row, edit);
    count_edit(row_named(summary, BY_PASS, edit->rewrite, strcspn(edit->rewrite, ".")), edit);
    count_edit(row_named(summary, BY_REWRITE, edit->rewrite, strlen(edit->rewrite)), edit);
  }
  count_pair(&row, CODE_BYTES, bytes);
  count_pair(&row, EXECUTED, function->executed);
  add_row(summary, BY_FUNCTION, row);
  struct tally of_file = tally_named(file, "", "", package);
  tally_add(&of_file, &row);
  add_row(summary, BY_FILE, of_file);
  return row;
}

static bool lacks_measure(const struct record_unit *unit) {
  return *unit->id && !record_is_known(unit->bytes);
}

/* A link throws away the code of a fat LTO object, and makes its own. */
static void sum_compiled(const struct summing *summing, struct tally *package) {
  const struct build *build = summing->build;
  summing->summary->counts_all_compiled = true;
  bool is_measured = true;
  for (size_t i = 0; i < build->unit_count; i++) {
    const struct record_unit *unit = build->units[i];
    if (*unit->lto_key)
      continue;
    count_unit(summing, i);
    struct tally sum = tally_named("", "", "", "");
    for (size_t j = 0; j < unit->function_count; j++) {
      const struct record_function *function = &unit->functions[j];
      const struct tally row = count_function(summing, i, function, "", function->bytes);
      tally_add(&sum, &row);
    }
    forget_bytes(&sum);
    count_pair(&sum, CODE_BYTES, unit->bytes);
    tally_add(package, &sum);
    is_measured &= !lacks_measure(unit);
  }
  if (!is_measured)
    warn_of_unmeasured(summing->summary, build, "The build");
}

/* What a unit saved outside its functions, in the padding between them. */
static int64_t padding_saved(const struct record_unit *unit) {
  int64_t saved = unit->bytes.stock - unit->bytes.edited;
  for (size_t i = 0; i < unit->function_count; i++)
    saved -= unit->functions[i].bytes.stock - unit->functions[i].bytes.edited;
  return saved;
}

/* Adds that for each unit that is in the binary whole. Says whether all its units were measured. */
static bool count_padding(const struct summing *summing, const struct matches *matches,
                          struct tally *binary) {
  size_t *found = ARENA_NEW(summing->summary->arena, size_t, summing->build->unit_count);
  bool is_measured = true;
  for (const struct match *match = matches->items; match < matches->items + matches->count;
       match++) {
    const struct record_unit *unit = match->function ? summing->build->units[match->unit] : NULL;
    if (unit && ++found[match->unit] == unit->function_count && record_is_known(unit->bytes))
      tally_count(binary, BYTES_SAVED, padding_saved(unit));
    is_measured &= !unit || !lacks_measure(unit);
  }
  return is_measured;
}

static struct tally sum_binary(const struct summing *summing, const struct shipped *shipped,
                               const struct matches *matches) {
  const char *package = summing->build->package->name;
  struct tally binary = tally_named(shipped->name, "", "", package);
  for (size_t i = 0; i < matches->count; i++) {
    const struct match *match = &matches->items[i];
    struct record_pair bytes = {match->baseline_bytes, match->symbol->bytes};
    if (match->function && !shipped->baseline)
      bytes.stock = match->function->bytes.stock;
    struct tally row = tally_named(match->symbol->symbol, "", shipped->name, package);
    if (match->function) {
      row = count_function(summing, match->unit, match->function, shipped->name, bytes);
    } else if (record_is_known(bytes) && bytes.stock != bytes.edited) {
      count_pair(&row, CODE_BYTES, bytes);
      add_row(summing->summary, BY_FUNCTION, row);
    }
    tally_add(&binary, &row);
  }
  const int64_t bytes = shipped->content.code_bytes;
  if (shipped->baseline || !shipped->content.stamp_count) {
    forget_bytes(&binary);
    tally_count(&binary, BYTES_SAVED,
                shipped->baseline ? shipped->baseline->code_bytes - bytes : 0);
  } else if (!count_padding(summing, matches, &binary)) {
    warn_of_unmeasured(summing->summary, summing->build, shipped->name);
  }
  tally_count(&binary, CODE_BYTES, bytes - binary.figures[CODE_BYTES]);
  return binary;
}

static void sum_shipped(const struct summing *summing, struct tally *package) {
  struct summary *summary = summing->summary;
  const struct build *build = summing->build;
  struct matcher *matcher = matcher_create(build);
  for (size_t i = 0; i < build->shipped_count; i++) {
    const struct shipped *shipped = &build->shipped[i];
    const struct matches matches = matcher_run(matcher, shipped);
    const struct tally row = sum_binary(summing, shipped, &matches);
    add_row(summary, BY_BINARY, row);
    tally_add(package, &row);
    warn_of_binary(summary, build, shipped, &matches);
    for (size_t j = 0; j < shipped->content.stamp_count; j++)
      names_add(summary->arena, &summary->releases, shipped->content.stamps[j].version);
  }
}

static void sum_build(struct summary *summary, const struct build *build) {
  const struct summing summing = {summary, build,
                                  ARENA_NEW(summary->arena, bool *, build->unit_count)};
  struct tally package = tally_named(build->package->name, build->root, "", "");
  (build->package->has_binaries ? sum_shipped : sum_compiled)(&summing, &package);
  warn_of_units(summary, build);
  if (*build->package->name)
    add_row(summary, BY_PACKAGE, package);
  tally_add(&summary->total, &package);
  summary->probes += build->probe_count;
  for (size_t i = 0; i < build->unit_count; i++) {
    const struct record_unit *unit = build->units[i];
    names_add(summary->arena, &summary->releases, unit->release);
    names_add(summary->arena, &summary->compilers, unit->compiler);
    summary->lto_units += !summing.is_listed[i] && *unit->lto_key;
    summary->unshipped_units += !summing.is_listed[i] && !*unit->lto_key && unit->function_count;
  }
}

static bool is_any_row(const struct tally *row) { return row; }

static bool tells_of_change(const struct tally *row) {
  return row->figures[EDITS] || row->figures[REFUSALS] || row->figures[BYTES_SAVED] ||
         row->figures[EXECUTED_SAVED];
}

enum figure leading_figure(const struct table *table) {
  return table_has(table, EXECUTED_SAVED) ? EXECUTED_SAVED
         : table_has(table, BYTES_SAVED)  ? BYTES_SAVED
                                          : EDITS;
}

struct summary summarise(const struct package *packages, size_t count, const char *target) {
  struct arena *arena = packages->records.arena;
  struct summary summary = {arena, target, .total = tally_named("", "", "", "")};
  for (enum grouping by = 0; by < GROUPING_COUNT; by++)
    summary.tables[by] = table_empty(by);
  char *root = NULL;
  for (size_t i = 0; i < count; i++) {
    const struct build build = package_build(&packages[i], target);
    sum_build(&summary, &build);
    if (build.unit_count && root)
      narrow_root(root, arena_format(arena, "%s/", build.root));
    else if (build.unit_count)
      root = arena_format(arena, "%s", build.root);
  }
  summary.root = root && *root ? root : "/";
  for (enum grouping by = 0; by < GROUPING_COUNT; by++) {
    struct table *table = &summary.tables[by];
    table_merge(table, by <= BY_BINARY ? is_any_row : tells_of_change);
    table_sort(table, leading_figure(table), false);
  }
  sort_warnings(&summary);
  return summary;
}
