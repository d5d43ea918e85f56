/* The search is first over functions, each with all its edits or none, and then over the edits of
 * the one that tips the command over. It rests on a build without edits for its list of functions,
 * since a failing build may stop early, or take the compiler down before it reports. */
#include "tool/bisect/search.h"

#include "tool/report/summary.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char NOT_REBUILT[] = "the command did not compile everything again; make it start "
                                  "from clean, as with 'make clean all' or 'make -B'";
static const char UNSTEADY[] = "the command's result does not follow from the edits alone; see "
                               "that it gives the same result each time";

struct suspect {
  const char *id, *name;
  uint64_t edits; /* With every edit allowed; PLAN_UNLIMITED if that build did not get here. */
};

struct search {
  struct trials *trials;
  struct arena *arena;
  struct suspect *suspects;
  size_t suspect_count;
  struct allowance *allowances;
  size_t function_count; /* In a whole build. */
};

static size_t count_functions(const struct record_set *records) {
  size_t count = 0;
  for (size_t i = 0; i < records->unit_count; i++)
    count += records->units[i].function_count;
  return count;
}

static void add_suspects(struct search *search, bool were_edited) {
  const struct record_set *records = &search->trials->records;
  for (size_t i = 0; i < records->unit_count; i++) {
    for (size_t j = 0; j < records->units[i].function_count; j++) {
      const struct record_function *function = &records->units[i].functions[j];
      const struct suspect suspect = {arena_format(search->arena, "%s", function->id),
                                      arena_format(search->arena, "%s", function->name),
                                      were_edited ? record_edits_made(function) : PLAN_UNLIMITED};
      ARENA_APPEND(search->arena, search->suspects, search->suspect_count) = suspect;
    }
  }
}

/* Of one function's entries, the one that knows the most edits comes first. */
static int by_id(const void *left, const void *right) {
  const struct suspect *a = left, *b = right;
  const int order = strcmp(a->id, b->id);
  const int64_t a_edits = a->edits == PLAN_UNLIMITED ? -1 : (int64_t)a->edits;
  const int64_t b_edits = b->edits == PLAN_UNLIMITED ? -1 : (int64_t)b->edits;
  return order ? order : (a_edits < b_edits) - (a_edits > b_edits);
}

/* Leaves each function once, and none that is known to get no edit. */
static void sift_suspects(struct search *search) {
  if (!search->suspect_count)
    return;
  qsort(search->suspects, search->suspect_count, sizeof *search->suspects, by_id);
  const char *previous = NULL;
  size_t kept = 0;
  for (size_t i = 0; i < search->suspect_count; i++) {
    const struct suspect suspect = search->suspects[i];
    if (suspect.edits && (!previous || strcmp(previous, suspect.id) != 0))
      search->suspects[kept++] = suspect;
    previous = suspect.id;
  }
  search->suspect_count = kept;
  search->allowances = ARENA_NEW(search->arena, struct allowance, kept + 1);
}

static bool give_up(const struct search *search, const char *reason) {
  fprintf(stderr, "isaopt: %s\nisaopt: the last trial's output is in %s\n", reason,
          search->trials->log_path);
  return false;
}

static enum outcome run(struct search *search, size_t count, uint64_t others, const char *what) {
  const enum outcome outcome = trial_run(search->trials, search->allowances, count, others);
  if (outcome == OUTCOME_ERROR)
    return outcome;
  fprintf(stderr, "isaopt: trial %u, with %s: %s\n", search->trials->count, what,
          outcome == OUTCOME_PASSES ? "passes" : "fails");
  if (outcome == OUTCOME_FAILS ||
      count_functions(&search->trials->records) >= search->function_count)
    return outcome;
  give_up(search, NOT_REBUILT);
  return OUTCOME_ERROR;
}

/* Allows every edit in the first `whole` suspects, and `edits` in the next. */
static enum outcome try(struct search *search, size_t whole, uint64_t edits) {
  for (size_t i = 0; i < whole + (edits > 0); i++)
    search->allowances[i] =
        (struct allowance){search->suspects[i].id, i < whole ? PLAN_UNLIMITED : edits};
  const char *what =
      arena_format(search->arena, "%zu of %zu functions", whole, search->suspect_count);
  if (edits)
    what = arena_format(search->arena, "%s and %" PRIu64 " edit%s of the next", what, edits,
                        edits == 1 ? "" : "s");
  return run(search, whole + (edits > 0), 0, what);
}

static bool check_both_ends(struct search *search) {
  const struct record_set *records = &search->trials->records;
  const enum outcome with_all = run(search, 0, PLAN_UNLIMITED, "every edit");
  if (with_all != OUTCOME_FAILS)
    return with_all == OUTCOME_PASSES &&
           give_up(search, "the command passes with every edit, so there is nothing to find");
  const bool was_compiled = records->unit_count > 0;
  add_suspects(search, true);
  const enum outcome with_none = run(search, 0, 0, "no edit");
  if (with_none == OUTCOME_ERROR)
    return false;
  if (!records->unit_count && !was_compiled)
    return give_up(search,
                   arena_format(search->arena,
                                "no compiler reported; add this to the build's flags, for "
                                "the link too under -flto:\n  -fplugin-arg-isaopt-bisect=%s",
                                search->trials->folder));
  if (!records->unit_count)
    return give_up(search, NOT_REBUILT);
  if (with_none == OUTCOME_FAILS)
    return give_up(search, "the command fails without any edit too; if it passes without the "
                           "plugin, see that it rebuilds everything with the bisect= flag");
  add_suspects(search, false);
  search->function_count = count_functions(records);
  return true;
}

/* The counts of functions, or of one function's edits, that are known to pass and to fail. */
struct bounds {
  uint64_t passes, fails;
};

static bool narrow(struct bounds *bounds, uint64_t tried, enum outcome outcome) {
  *(outcome == OUTCOME_PASSES ? &bounds->passes : &bounds->fails) = tried;
  return outcome != OUTCOME_ERROR;
}

static bool find_function(struct search *search, size_t *culprit) {
  struct bounds bounds = {0, search->suspect_count};
  while (bounds.fails - bounds.passes > 1) {
    const uint64_t middle = (bounds.passes + bounds.fails) / 2;
    if (!narrow(&bounds, middle, try(search, middle, 0)))
      return false;
  }
  *culprit = bounds.passes;
  return true;
}

struct finding {
  const struct record_unit *unit;
  const struct record_function *function;
  const struct record_edit *edit;
};

/* A suspect's edit of that number, from 1, in the last trial. All null if it made none. */
static struct finding find_made(const struct search *search, size_t suspect, uint64_t number) {
  const struct record_set *records = &search->trials->records;
  for (size_t i = 0; i < records->unit_count; i++) {
    const struct record_unit *unit = &records->units[i];
    for (size_t j = 0; j < unit->function_count; j++) {
      const struct record_function *function = &unit->functions[j];
      if (strcmp(function->id, search->suspects[suspect].id) == 0 &&
          record_edits_made(function) >= number)
        return (struct finding){unit, function, &function->edits[number - 1]};
    }
  }
  return (struct finding){0};
}

/* Doubles its step until it fails, since the function's number of edits may be unknown. */
static bool find_edit(struct search *search, size_t culprit, uint64_t *edit) {
  struct bounds bounds = {0, PLAN_UNLIMITED};
  while (bounds.fails - bounds.passes > 1) {
    const uint64_t next =
        bounds.fails == PLAN_UNLIMITED ? 2 * bounds.passes + 1 : (bounds.passes + bounds.fails) / 2;
    const enum outcome outcome = try(search, culprit, next);
    if (!narrow(&bounds, next, outcome))
      return false;
    if (outcome == OUTCOME_PASSES && !find_made(search, culprit, next).edit)
      return give_up(search, UNSTEADY);
  }
  *edit = bounds.fails;
  return true;
}

static void print_finding(const struct search *search, size_t culprit, uint64_t number) {
  const struct finding found = find_made(search, culprit, number);
  if (!found.edit) {
    printf("The build stops when edit %" PRIu64 " is allowed in '", number);
    print_plainly(stdout, search->suspects[culprit].name);
    printf("'. Its messages are in %s\n", search->trials->log_path);
    return;
  }
  printf("The command fails with this edit, and passes with only those before it:\n\n");
  print_edit(stdout, found.function, found.edit);
  printf("\nIt is edit %" PRIu64 " of its function, in the unit ", number);
  print_plainly(stdout, found.unit->source);
  printf(".\n__attribute__((no_isaopt)) on that function avoids it.\n");
}

bool search_for_edit(struct trials *trials, struct arena *arena) {
  struct search search = {.trials = trials, .arena = arena};
  if (!check_both_ends(&search))
    return false;
  sift_suspects(&search);
  if (!search.suspect_count)
    return give_up(&search, UNSTEADY);
  size_t culprit = 0;
  uint64_t edit = 0;
  if (!find_function(&search, &culprit) || !find_edit(&search, culprit, &edit))
    return false;
  /* Both sides again, against chance; the failing one last, to leave its files behind. */
  for (uint64_t count = edit - 1; count <= edit; count++) {
    const enum outcome outcome = try(&search, culprit, count);
    if (outcome != (count == edit ? OUTCOME_FAILS : OUTCOME_PASSES))
      return outcome != OUTCOME_ERROR && give_up(&search, UNSTEADY);
  }
  print_finding(&search, culprit, edit);
  return true;
}
