/* A record fits a symbol if the names and sizes agree, and the binary's stamp allows for the unit.
 * Several may: a source is compiled with and without -fPIC, and every test has a main. */
#include "tool/report/match.h"

#include "support/sorted.h"

#include <stdlib.h>

struct candidate {
  const char *symbol;
  const struct record_function *function;
  size_t unit;
  const struct shipped *taken_by;
};

/* What speaks for a unit being part of the present binary. */
struct evidence {
  bool is_named, is_possible;
  size_t votes; /* The symbols that fit its functions. */
};

struct matcher {
  struct arena *arena;
  const struct build *build;
  struct candidate *candidates; /* By symbol. */
  size_t candidate_count;
  struct evidence *evidence; /* For each unit. */
  const struct shipped *shipped;
};

static int order_of(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int by_symbol(const void *left, const void *right) {
  const struct candidate *a = left, *b = right;
  const int order = strcmp(a->symbol, b->symbol);
  return order ? order : order_of(a->unit, b->unit);
}

struct matcher *matcher_create(const struct build *build) {
  struct arena *arena = build->package->records.arena;
  struct matcher *matcher = ARENA_NEW(arena, struct matcher, 1);
  *matcher = (struct matcher){arena, build,
                              .evidence = ARENA_NEW(arena, struct evidence, build->unit_count)};
  for (size_t i = 0; i < build->unit_count; i++) {
    const struct record_function *functions = build->units[i]->functions;
    for (size_t j = 0; j < build->units[i]->function_count; j++)
      ARENA_APPEND(arena, matcher->candidates, matcher->candidate_count) =
          (struct candidate){functions[j].symbol, &functions[j], i, NULL};
  }
  if (matcher->candidates)
    qsort(matcher->candidates, matcher->candidate_count, sizeof *matcher->candidates, by_symbol);
  return matcher;
}

/* The first that fits, after `last` if that is not null. */
static struct candidate *next_fit(const struct matcher *matcher,
                                  const struct binary_function *symbol,
                                  const struct candidate *last) {
  const size_t count = matcher->candidate_count;
  size_t i = last ? (size_t)(last - matcher->candidates) + 1
                  : FIRST_NAMED(matcher->candidates, count, symbol, symbol->symbol);
  for (; i < count && strcmp(matcher->candidates[i].symbol, symbol->symbol) == 0; i++) {
    struct candidate *candidate = &matcher->candidates[i];
    const int64_t bytes = candidate->function->bytes.edited;
    if (matcher->evidence[candidate->unit].is_possible && candidate->taken_by != matcher->shipped &&
        (bytes == RECORD_UNKNOWN || bytes == symbol->bytes))
      return candidate;
  }
  return NULL;
}

/* dh_strip leaves an archive its notes and symbols, and takes the names of its units. */
static size_t weigh_stamp(struct matcher *matcher, const struct binary *binary) {
  bool *is_recorded = ARENA_NEW(matcher->arena, bool, binary->unit_count);
  size_t unrecorded = binary->stamp_count ? binary->unit_count : 0;
  for (size_t i = 0; i < matcher->build->unit_count; i++) {
    const char *id = matcher->build->units[i]->id;
    bool is_named = false;
    for (size_t j = 0; *id && binary->stamp_count && j < binary->unit_count; j++) {
      if (strcmp(id, binary->units[j]) != 0)
        continue;
      unrecorded -= !is_recorded[j];
      is_named = is_recorded[j] = true;
    }
    matcher->evidence[i] = (struct evidence){
        is_named, !*id || is_named || (binary->stamp_count && !binary->unit_count), 0};
  }
  return unrecorded;
}

/* With -g, an LTO link copies the names of fat objects whose code it does not use. So the code that
 * a link made comes first. */
static bool is_likelier(const struct matcher *matcher, const struct binary_function *symbol,
                        const struct candidate *a, const struct candidate *b) {
  uint64_t ranks[2][5];
  for (unsigned i = 0; i < 2; i++) {
    const size_t index = (i ? b : a)->unit;
    const struct record_unit *unit = matcher->build->units[index];
    ranks[i][0] = matcher->evidence[index].is_named && unit->stage == RECORD_PARTITION;
    ranks[i][1] = strcmp(basename(unit->source), symbol->file) == 0;
    ranks[i][2] = matcher->evidence[index].is_named;
    ranks[i][3] = matcher->evidence[index].votes;
    ranks[i][4] = ~(uint64_t)unit->function_count;
  }
  for (size_t i = 0; i < sizeof *ranks / sizeof **ranks; i++)
    if (ranks[0][i] != ranks[1][i])
      return ranks[0][i] > ranks[1][i];
  return false;
}

static bool is_namesake(const struct binary_function *a, const struct binary_function *b) {
  return strcmp(a->symbol, b->symbol) == 0 && strcmp(a->file, b->file) == 0;
}

/* Functions that have one name and one file's name are paired in their order. */
static int64_t baseline_bytes(const struct shipped *shipped, const struct binary_function *symbol) {
  const struct binary *baseline = shipped->baseline;
  const struct binary_function *other = baseline ? binary_find(baseline, symbol->symbol) : NULL;
  size_t earlier = 0;
  for (const struct binary_function *own = binary_find(&shipped->content, symbol->symbol);
       own < symbol; own++)
    earlier += is_namesake(own, symbol);
  for (; other && other < baseline->functions + baseline->function_count &&
         strcmp(other->symbol, symbol->symbol) == 0;
       other++)
    if (is_namesake(other, symbol) && earlier-- == 0)
      return other->bytes;
  return RECORD_UNKNOWN;
}

static int by_address(const void *left, const void *right) {
  const struct binary_function *a = *(const struct binary_function *const *)left;
  const struct binary_function *b = *(const struct binary_function *const *)right;
  return a->section != b->section   ? order_of(a->section, b->section)
         : a->address != b->address ? order_of(a->address, b->address)
                                    : (a > b) - (a < b);
}

static struct match match_aliases(struct matcher *matcher, const struct binary_function **aliases,
                                  size_t count) {
  struct match match = {.symbol = aliases[0]};
  struct candidate *best = NULL;
  for (size_t i = 0; i < count; i++) {
    for (struct candidate *each = NULL; (each = next_fit(matcher, aliases[i], each));) {
      if (!best || is_likelier(matcher, aliases[i], each, best)) {
        best = each;
        match = (struct match){aliases[i], each->function, each->unit, 0};
      }
    }
  }
  if (best)
    best->taken_by = matcher->shipped;
  match.baseline_bytes = baseline_bytes(matcher->shipped, match.symbol);
  return match;
}

struct matches matcher_run(struct matcher *matcher, const struct shipped *shipped) {
  const struct binary *binary = &shipped->content;
  matcher->shipped = shipped;
  struct matches matches = {.unrecorded_units = weigh_stamp(matcher, binary)};
  const size_t count = binary->function_count;
  const struct binary_function **symbols =
      ARENA_NEW(matcher->arena, const struct binary_function *, count);
  for (size_t i = 0; i < count; i++) {
    symbols[i] = &binary->functions[i];
    for (const struct candidate *each = NULL; (each = next_fit(matcher, symbols[i], each));)
      matcher->evidence[each->unit].votes++;
  }
  qsort((void *)symbols, count, sizeof(const struct binary_function *), by_address);
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && symbols[end]->section == symbols[first]->section &&
           symbols[end]->address == symbols[first]->address)
      end++;
    ARENA_APPEND(matcher->arena, matches.items, matches.count) =
        match_aliases(matcher, symbols + first, end - first);
  }
  return matches;
}
