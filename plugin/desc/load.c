/* Chooses among the built-in files and the user's, and reads them in order: the instruction set,
 * its supplement, the CPU, its supplements, and the changes. */
#include "desc/reader.h"
#include "desc/source.h"
#include "support/arena.h"

#include <stdio.h>

struct library {
  struct arena *arena;
  struct source *sources; /* The built-in ones first. */
  size_t count;
  struct desc_error *error;
};

struct choice {
  const char *isa, *cpu;
  const struct source *set, *model;
};

static bool names_cpu(const struct source *source, const char *cpu) {
  for (unsigned i = 0; cpu && i < source->cpu_count; i++)
    if (same_word(source->cpus[i], cpu))
      return true;
  return false;
}

/* The last file of a kind wins, so a user's beats the built-in one. */
static const struct source *find_last(const struct library *library, enum source_kind kind,
                                      const char *isa, const char *cpu) {
  for (size_t i = library->count; i-- > 0;) {
    const struct source *source = &library->sources[i];
    if (source->kind == kind && same_word(source->isa, isa) &&
        (source->cpu_count ? names_cpu(source, cpu) : !cpu))
      return source;
  }
  return NULL;
}

static struct choice choose(const struct library *library, const char *isa, const char *cpu) {
  return (struct choice){isa, cpu, find_last(library, SOURCE_INSTRUCTION_SET, isa, NULL),
                         find_last(library, SOURCE_CPU, isa, cpu)};
}

static bool suits_cpu(const struct source *source, const struct choice *choice) {
  for (unsigned i = 0; choice->model && i < choice->model->cpu_count; i++)
    if (names_cpu(source, choice->model->cpus[i]))
      return true;
  return !source->cpu_count || names_cpu(source, choice->cpu);
}

/* A user's supplement replaces the built-in one that has the same header. */
static bool is_replaced(const struct library *library, const struct source *supplement) {
  for (size_t i = 0; supplement->is_built_in && i < library->count; i++) {
    const struct source *other = &library->sources[i];
    if (!other->is_built_in && other->kind == SOURCE_SUPPLEMENT &&
        same_word(other->isa, supplement->isa) && other->cpu_count == supplement->cpu_count &&
        (!other->cpu_count || names_cpu(other, supplement->cpus[0])))
      return true;
  }
  return false;
}

enum { STAGE_COUNT = 5, NOT_READ = -1 };

static int stage_of(const struct library *library, const struct choice *choice,
                    const struct source *source) {
  if (source == choice->set || source == choice->model)
    return source == choice->set ? 0 : 2;
  if (source->kind < SOURCE_SUPPLEMENT || !same_word(source->isa, choice->isa) ||
      !suits_cpu(source, choice))
    return NOT_READ;
  if (source->kind == SOURCE_CHANGES)
    return 4;
  if (is_replaced(library, source))
    return NOT_READ;
  return source->cpu_count ? 3 : 1;
}

static const char *keep(const struct desc *desc, const char *text) {
  return arena_string(desc->arena, text, strlen(text));
}

static bool read_source(struct desc *desc, const struct choice *choice,
                        const struct source *source) {
  const bool is_changes = source->kind == SOURCE_CHANGES;
  struct reader reader = {.desc = desc,
                          .scanner = source->body,
                          .skips_unknown_insns = !choice->set->is_built_in && !is_changes,
                          .requires_for = is_changes || source->is_built_in};
  bool saw_end = false;
  ARENA_APPEND(desc->arena, desc->files, desc->file_count) = keep(desc, source->body.name);
  if (!read_statements(&reader, &saw_end))
    return false;
  return saw_end || is_changes ||
         READER_FAIL(&reader, "the file is cut off: it has no line that says 'end'");
}

static struct desc *build(const struct library *library, const struct choice *choice) {
  struct desc *desc = desc_create();
  desc->isa = keep(desc, choice->set->isa);
  if (choice->model)
    desc->cpu.name = keep(desc, choice->model->cpus[0]);
  for (int stage = 0; stage < STAGE_COUNT; stage++) {
    for (size_t i = 0; i < library->count; i++) {
      const struct source *source = &library->sources[i];
      if (stage_of(library, choice, source) == stage && !read_source(desc, choice, source)) {
        desc_free(desc);
        return NULL;
      }
    }
  }
  desc_finish(desc);
  return desc;
}

/* A user's file for another target changes nothing here, but its faults are still reported. */
static bool check_override(const struct library *library, const struct choice *wanted,
                           const struct source *source) {
  struct choice own = choose(library, source->isa, source->cpu_count ? source->cpus[0] : NULL);
  if (!own.set)
    return SCANNER_FAIL(&source->body, "there is no instruction set '%.60s'; try 'power' or 'z'",
                        source->isa);
  for (unsigned i = 0; i < source->cpu_count; i++)
    if (!find_last(library, SOURCE_CPU, source->isa, source->cpus[i]))
      return SCANNER_FAIL(&source->body, "there is no model of '%.60s'; isaopt(1) lists the CPUs",
                          source->cpus[i]);
  if (stage_of(library, wanted, source) != NOT_READ)
    return true;
  if (source->kind == SOURCE_INSTRUCTION_SET)
    own.set = source;
  if (source->kind == SOURCE_CPU)
    own.model = source;
  struct desc *desc = build(library, &own);
  const bool is_good = desc != NULL;
  desc_free(desc);
  return is_good;
}

static bool add_source(struct library *library, const struct desc_text *text, bool is_built_in) {
  struct source source;
  if (!source_open(library->arena, text, &source, library->error))
    return false;
  source.is_built_in = is_built_in;
  ARENA_APPEND(library->arena, library->sources, library->count) = source;
  return true;
}

static struct desc *load(struct library *library, const struct desc_request *request,
                         const struct desc_text *texts, size_t text_count) {
  for (const struct desc_text *text = desc_built_in; text->name; text++)
    if (!add_source(library, text, true))
      return NULL;
  for (size_t i = 0; i < text_count; i++)
    if (!add_source(library, &texts[i], false))
      return NULL;
  const struct choice choice = choose(library, request->isa, request->cpu);
  if (!choice.set) {
    snprintf(library->error->message, sizeof library->error->message,
             "there is no instruction set '%.60s'", request->isa);
    return NULL;
  }
  for (size_t i = library->count - text_count; i < library->count; i++)
    if (!check_override(library, &choice, &library->sources[i]))
      return NULL;
  return build(library, &choice);
}

struct desc *desc_load_texts(const struct desc_request *request, const struct desc_text *texts,
                             size_t text_count, struct desc_error *error) {
  struct library library = {.arena = arena_create(), .error = error};
  struct desc *desc = load(&library, request, texts, text_count);
  arena_destroy(library.arena);
  return desc;
}

struct desc *desc_load(const struct desc_request *request, struct desc_error *error) {
  struct arena *arena = arena_create();
  struct desc_text *texts = ARENA_NEW(arena, struct desc_text, request->path_count);
  size_t count = 0;
  while (count < request->path_count &&
         source_read_file(arena, request->paths[count], &texts[count], error))
    count++;
  struct desc *desc =
      count == request->path_count ? desc_load_texts(request, texts, count, error) : NULL;
  arena_destroy(arena);
  return desc;
}
