/* The statements of a CPU's model: `pipeline`, `unit`, `bypasses`, `timing` and `fuse`. */
#include "desc/reader.h"

#include "support/arena.h"
#include "support/bits.h"

enum { MAX_CYCLES = 1000, MAX_COPIES = 16, MAX_SLOTS = 64, MAX_USAGES = 32, MAX_FUSIONS = 64 };

/* Splits KEY=VALUE. */
static bool read_key(struct reader *reader, const char *const *keys, const char *word, int *key,
                     const char **value) {
  const size_t length = strcspn(word, "=");
  if (!read_choice(reader, keys, word, length, key))
    return false;
  *value = word + length + 1;
  return word[length] || READER_FAIL(reader, "'%s' needs '=' and a value", word);
}

bool read_pipeline(struct reader *reader, struct words words) {
  static const char *const keys[] = {
      "order",      "issue-width",    "window", "load-latency", "mispredict-penalty",
      "group-size", "group-branches", NULL};
  static const char *const orders[] = {"out-of-order", "in-order", NULL};
  struct desc_cpu *cpu = &reader->desc->cpu;
  const struct {
    unsigned *field;
    int min, max;
  } numbers[] = {
      {&cpu->issue_width, 1, MAX_SLOTS},   {&cpu->window, 0, MAX_CYCLES},
      {&cpu->load_latency, 0, MAX_CYCLES}, {&cpu->mispredict_penalty, 0, MAX_CYCLES},
      {&cpu->group_size, 0, MAX_SLOTS},    {&cpu->group_branches, 0, MAX_SLOTS},
  };
  for (unsigned i = 0; i < words.count; i++) {
    int key = 0;
    int order = cpu->in_order;
    const char *value = NULL;
    if (!read_key(reader, keys, words.at[i], &key, &value))
      return false;
    if (key ? !read_unsigned(reader, value, numbers[key - 1].min, numbers[key - 1].max,
                             numbers[key - 1].field)
            : !read_choice(reader, orders, value, strlen(value), &order))
      return false;
    cpu->in_order = order;
  }
  return true;
}

static int find_unit(const struct desc *desc, const char *text, size_t length) {
  for (unsigned i = 0; i < desc->cpu.unit_count; i++)
    if (same_letters(desc->units[i].name, text, length))
      return (int)i;
  return -1;
}

static int find_bypass(const struct desc *desc, const char *text, size_t length) {
  for (unsigned i = 0; i < desc->bypass_count; i++)
    if (same_letters(desc->bypasses[i], text, length))
      return (int)i;
  return -1;
}

bool read_unit(struct reader *reader, struct words words) {
  struct desc *desc = reader->desc;
  if (words.count != 2)
    return READER_FAIL(reader, "write 'unit NAME COUNT'");
  const size_t length = strlen(words.at[0]);
  int index = find_unit(desc, words.at[0], length);
  if (index < 0) {
    if (desc->cpu.unit_count == DESC_MAX_UNITS)
      return READER_FAIL(reader, "a CPU may have at most %d units", DESC_MAX_UNITS);
    index = (int)desc->cpu.unit_count++;
    desc->units[index].name = arena_string(desc->arena, words.at[0], length);
  }
  return read_unsigned(reader, words.at[1], 1, MAX_COPIES, &desc->units[index].count);
}

bool read_bypasses(struct reader *reader, struct words words) {
  struct desc *desc = reader->desc;
  for (unsigned i = 0; i < words.count; i++) {
    const size_t length = strlen(words.at[i]);
    if (find_bypass(desc, words.at[i], length) >= 0)
      continue;
    if (desc->bypass_count == MAX_BYPASSES)
      return READER_FAIL(reader, "a CPU may have at most %d bypasses", MAX_BYPASSES);
    desc->bypasses[desc->bypass_count++] = arena_string(desc->arena, words.at[i], length);
  }
  return true;
}

struct name_kind {
  const char *noun;
  int (*find)(const struct desc *desc, const char *text, size_t length);
};

/* NAME|NAME|... */
static bool read_names(struct reader *reader, struct name_kind kind, const char **text,
                       uint64_t *set) {
  for (;; ++*text) {
    const size_t length = strcspn(*text, "|,*@");
    const int index = kind.find(reader->desc, *text, length);
    if (index < 0)
      return READER_FAIL(reader, "%s '%.*s' is not declared; add it above its first use", kind.noun,
                         length < 60 ? (int)length : 60, *text);
    *set |= single_bit(index);
    *text += length;
    if (**text != '|')
      return true;
  }
}

/* The number after `mark`, if that comes next. */
static bool read_marked(struct reader *reader, const char **text, char mark, int min,
                        unsigned *value) {
  if (**text != mark)
    return true;
  const size_t length = strcspn(++*text, ",@");
  int number = 0;
  const bool is_number = read_number(reader, *text, length, min, MAX_CYCLES, &number);
  *text += length;
  *value = number;
  return is_number;
}

static bool end_item(struct reader *reader, const char **text) {
  if (**text && (**text != ',' || !(*text)[1]))
    return READER_FAIL(reader, "the list cannot go on with '%.60s'", *text);
  *text += **text == ',';
  return true;
}

/* UNITS[*CYCLES][@START],... */
static bool read_usages(struct reader *reader, const char *text, struct desc_timing *timing) {
  struct desc_usage *usages = NULL;
  unsigned count = 0;
  while (*text) {
    struct desc_usage usage = {.cycles = 1};
    if (count == MAX_USAGES)
      return READER_FAIL(reader, "an instruction may use at most %d units", MAX_USAGES);
    if (!read_names(reader, (struct name_kind){"unit", find_unit}, &text, &usage.units) ||
        !read_marked(reader, &text, '*', 1, &usage.cycles) ||
        !read_marked(reader, &text, '@', 0, &usage.start) || !end_item(reader, &text))
      return false;
    ARENA_APPEND(reader->desc->arena, usages, count) = usage;
  }
  timing->usages = usages;
  timing->usage_count = count;
  timing->is_modelled = true;
  return true;
}

/* One set for each result or read; '-' is the empty one. */
static bool read_bypass_sets(struct reader *reader, const char *text, uint32_t *sets,
                             unsigned capacity) {
  for (unsigned i = 0; i < capacity; i++) {
    uint64_t set = 0;
    if (*text == '-')
      text++;
    else if (*text && !read_names(reader, (struct name_kind){"bypass", find_bypass}, &text, &set))
      return false;
    sets[i] = (uint32_t)set;
    if (!end_item(reader, &text))
      return false;
  }
  return !*text || READER_FAIL(reader, "the list may hold at most %u items", capacity);
}

static bool read_cycles(struct reader *reader, const char *text, int min, int *cycles,
                        unsigned capacity, unsigned *count) {
  do {
    const size_t length = strcspn(text, ",");
    if (*count == capacity)
      return READER_FAIL(reader, "the list may hold at most %u items", capacity);
    if (!read_number(reader, text, length, min, MAX_CYCLES, &cycles[(*count)++]))
      return false;
    text += length;
  } while (*text++);
  return true;
}

static bool read_latencies(struct reader *reader, const char *text, struct desc_timing *timing) {
  int cycles[DESC_MAX_RESULTS];
  unsigned count = 0;
  if (!read_cycles(reader, text, 0, cycles, DESC_MAX_RESULTS, &count))
    return false;
  for (unsigned i = 0; i < DESC_MAX_RESULTS; i++)
    timing->result_latency[i] = cycles[i < count ? i : count - 1];
  return true;
}

static bool read_advances(struct reader *reader, const char *text, struct desc_timing *timing) {
  int cycles[DESC_MAX_READS] = {0};
  unsigned count = 0;
  if (!read_cycles(reader, text, -MAX_CYCLES, cycles, DESC_MAX_READS, &count))
    return false;
  for (unsigned i = 0; i < DESC_MAX_READS; i++)
    timing->read_advance[i] = (int16_t)cycles[i];
  return true;
}

static bool read_group(struct reader *reader, const char *text, struct desc_timing *timing) {
  static const char *const places[] = {"any", "first", "last", "alone", NULL};
  int place = 0;
  if (!read_choice(reader, places, text, strlen(text), &place))
    return false;
  timing->begins_group = place & 1;
  timing->ends_group = place & 2;
  return true;
}

static bool read_timing_field(struct reader *reader, const char *word, struct desc_timing *timing) {
  enum { LATENCY, MICRO_OPS, USES, GROUP, ADVANCE, BYPASS_OUT, BYPASS_IN };
  static const char *const keys[] = {"latency", "micro-ops",  "uses",      "group",
                                     "advance", "bypass-out", "bypass-in", NULL};
  int key = 0;
  const char *value = NULL;
  if (!read_key(reader, keys, word, &key, &value))
    return false;
  switch (key) {
  case LATENCY:
    return read_latencies(reader, value, timing);
  case MICRO_OPS:
    return read_unsigned(reader, value, 1, MAX_SLOTS, &timing->micro_ops);
  case USES:
    return read_usages(reader, value, timing);
  case GROUP:
    return read_group(reader, value, timing);
  case ADVANCE:
    return read_advances(reader, value, timing);
  case BYPASS_OUT:
    return read_bypass_sets(reader, value, timing->result_bypass, DESC_MAX_RESULTS);
  default:
    return read_bypass_sets(reader, value, timing->read_bypass, DESC_MAX_READS);
  }
}

bool apply_timing(struct reader *reader, struct words words, struct desc_insn *insn) {
  if (insn->timing != reader->timing_before) {
    struct desc_timing *timing = ARENA_NEW(reader->desc->arena, struct desc_timing, 1);
    *timing = *insn->timing;
    for (unsigned i = 0; i < words.count; i++)
      if (!read_timing_field(reader, words.at[i], timing))
        return false;
    const unsigned cycles = timing->result_latency[0];
    timing->latency = cycles - (cycles > 1 && timing->result_bypass[0]);
    reader->timing_before = insn->timing;
    reader->timing_after = timing;
  }
  insn->timing = reader->timing_after;
  return true;
}

bool read_fuse(struct reader *reader, struct words words) {
  const unsigned split = find_word(words, "with");
  if (!split || split + 1 >= words.count)
    return READER_FAIL(reader, "write 'fuse INSTRUCTIONS with INSTRUCTIONS'");
  if (reader->desc->fusion_count == MAX_FUSIONS)
    return READER_FAIL(reader, "a CPU may have at most %d 'fuse' statements", MAX_FUSIONS);
  const uint64_t fusion = single_bit(reader->desc->fusion_count++);
  for (unsigned i = 0; i < words.count; i++) {
    struct form *form = NULL;
    if (i != split && !find_forms(reader, words.at[i], &form))
      return false;
    for (; form; form = form->next)
      *(i < split ? &form->target->fuses_first : &form->target->fuses_second) |= fusion;
  }
  return true;
}
