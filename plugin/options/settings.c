/* A record is "PASSES LIMIT", and then for each description " SIZE:NAME/TEXT". */
#include "options/settings.h"

#include "desc/source.h"
#include "support/arena.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The arguments of the command line, or of all the files that have one record. */
struct origin {
  const char *record;
  unsigned passes;
  uint64_t edits_left;
  struct desc_text texts[OPTIONS_MAX_DESCS];
  size_t text_count;
  bool is_selected;
};

struct loaded {
  char *key;
  struct desc *desc;
};

struct settings {
  struct arena *arena;
  const char *isa;
  struct options command_line, selected;
  uint64_t edits_made;
  struct origin *origins; /* The command line is first. */
  struct loaded *loaded;
  size_t origin_count, loaded_count;
};

struct settings *settings_create(const struct options *command_line, const char *isa) {
  struct arena *arena = arena_create();
  struct settings *settings = ARENA_NEW(arena, struct settings, 1);
  *settings = (struct settings){.arena = arena, .isa = isa, .command_line = *command_line};
  ARENA_APPEND(arena, settings->origins, settings->origin_count) =
      (struct origin){.passes = command_line->disabled ? 0 : command_line->passes,
                      .edits_left = command_line->edit_limit,
                      .is_selected = true};
  return settings;
}

void settings_destroy(struct settings *settings) {
  for (size_t i = 0; i < settings->loaded_count; i++)
    desc_free(settings->loaded[i].desc);
  arena_destroy(settings->arena);
}

const char *settings_record(struct settings *settings, struct desc_error *error) {
  struct origin *own = settings->origins;
  if (own->record)
    return own->record;
  const bool has_descs = own->passes && settings->command_line.desc_count;
  if (!has_descs && own->passes == options_default().passes && own->edits_left == UINT64_MAX)
    return "";
  if (has_descs && !settings_description(settings, NULL, error))
    return NULL;
  own->record = arena_format(settings->arena, "%u %" PRIu64, own->passes, own->edits_left);
  for (const struct desc_text *text = own->texts; text < own->texts + own->text_count; text++) {
    char *bytes = arena_string(settings->arena, text->bytes, text->size);
    for (char *zero = bytes; (zero += strlen(zero)) < bytes + text->size;)
      *zero = ' '; /* A comment may hold any byte. */
    own->record = arena_format(settings->arena, "%s %zu:%s/%s", own->record, text->size,
                               basename(text->name), bytes);
  }
  return own->record;
}

/* What cannot be read, as from a later release, allows no pass. */
static struct origin read_record(struct arena *arena, const char *record) {
  struct origin origin = {.record = arena_string(arena, record, strlen(record))};
  char *rest = NULL;
  const unsigned passes = (unsigned)strtoul(origin.record, &rest, 10);
  origin.edits_left = strtoull(rest, &rest, 10);
  while (*rest && origin.text_count < OPTIONS_MAX_DESCS) {
    const size_t size = strtoull(rest, &rest, 10);
    char *slash = strchr(rest, '/');
    if (*rest != ':' || !slash || strlen(slash + 1) < size)
      break;
    origin.texts[origin.text_count++] = (struct desc_text){
        arena_string(arena, rest + 1, (size_t)(slash - rest - 1)), slash + 1, size};
    rest = slash + 1 + size;
  }
  origin.passes = *rest ? 0 : passes;
  return origin;
}

static struct origin *origin_of(struct settings *settings, const char *record) {
  for (size_t i = 1; i < settings->origin_count; i++)
    if (strcmp(settings->origins[i].record, record) == 0)
      return &settings->origins[i];
  ARENA_APPEND(settings->arena, settings->origins, settings->origin_count) =
      read_record(settings->arena, record);
  return &settings->origins[settings->origin_count - 1];
}

static uint64_t lesser(uint64_t a, uint64_t b) { return a < b ? a : b; }

const struct options *settings_select(struct settings *settings, const char *const *records,
                                      size_t record_count, uint64_t edits_made) {
  for (size_t i = 0; i < settings->origin_count; i++) {
    struct origin *origin = &settings->origins[i];
    if (origin->is_selected)
      origin->edits_left -= lesser(origin->edits_left, edits_made - settings->edits_made);
    origin->is_selected = i == 0;
  }
  settings->edits_made = edits_made;
  settings->selected = settings->command_line;
  for (size_t i = 0; i < record_count; i++) {
    struct origin *origin = origin_of(settings, records[i]);
    origin->is_selected = true;
    settings->selected.passes &= origin->passes;
    settings->selected.edit_limit =
        lesser(settings->selected.edit_limit,
               edits_made + lesser(origin->edits_left, UINT64_MAX - edits_made));
  }
  return &settings->selected;
}

static bool has_text(const struct desc_text *texts, size_t count, const struct desc_text *text) {
  for (size_t i = 0; i < count; i++)
    if (texts[i].size == text->size && memcmp(texts[i].bytes, text->bytes, text->size) == 0)
      return true;
  return false;
}

/* A description that the link and a file were both given is read once. */
const struct desc_text *settings_overrides(struct settings *settings, size_t *count) {
  struct desc_text *texts = NULL;
  *count = 0;
  for (const struct origin *origin = settings->origins;
       origin < settings->origins + settings->origin_count; origin++)
    for (size_t i = 0, earlier = *count; origin->is_selected && i < origin->text_count; i++)
      if (!has_text(texts, earlier, &origin->texts[i]))
        ARENA_APPEND(settings->arena, texts, *count) = origin->texts[i];
  return texts;
}

static struct desc *load(struct settings *settings, const char *cpu, struct desc_error *error) {
  struct origin *own = settings->origins;
  for (; own->text_count < settings->command_line.desc_count; own->text_count++)
    if (!source_read_file(settings->arena, settings->command_line.desc_paths[own->text_count],
                          &own->texts[own->text_count], error))
      return NULL;
  size_t count = 0;
  const struct desc_text *texts = settings_overrides(settings, &count);
  const struct desc_request request = {.isa = settings->isa, .cpu = cpu};
  return desc_load_texts(&request, texts, count, error);
}

const struct desc *settings_description(struct settings *settings, const char *cpu,
                                        struct desc_error *error) {
  const char *key = cpu ? cpu : "";
  for (size_t i = 1; i < settings->origin_count; i++)
    if (settings->origins[i].is_selected && settings->origins[i].text_count)
      key = arena_format(settings->arena, "%s %zu", key, i);
  for (size_t i = 0; i < settings->loaded_count; i++)
    if (strcmp(settings->loaded[i].key, key) == 0)
      return settings->loaded[i].desc;
  struct desc *desc = load(settings, cpu, error);
  if (desc)
    ARENA_APPEND(settings->arena, settings->loaded, settings->loaded_count) =
        (struct loaded){arena_string(settings->arena, key, strlen(key)), desc};
  return desc;
}
