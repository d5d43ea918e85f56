/* The statements `insn`, `set`, `alias` and `remove`. */
#include "desc/reader.h"

#include "desc/words.h"
#include "support/arena.h"

enum { MAX_INSN_BYTES = 16 };

static const char *keep(const struct reader *reader, const char *text) {
  return arena_string(reader->desc->arena, text, strlen(text));
}

/* The colon of NAME:TYPE, or null if the word is a setting. */
static const char *operand_colon(const char *word) {
  while (*word && *word != ':' && *word != '=')
    word++;
  return *word == ':' ? word : NULL;
}

static bool read_flags(struct reader *reader, const char *text, struct desc_flags *flags) {
  const size_t length = strcspn(text, ":");
  int kind = 0;
  if (!read_choice(reader, desc_flags_words, text, length, &kind))
    return false;
  *flags = (struct desc_flags){.kind = kind};
  const bool needs_width = kind != DESC_FLAGS_UNTOUCHED && kind != DESC_FLAGS_UNKNOWN;
  if (needs_width != (text[length] == ':'))
    return READER_FAIL(reader, "flags '%s' %s", desc_flags_words[kind],
                       needs_width ? "need a width, such as ':64'" : "take no width");
  return !needs_width || read_unsigned(reader, text + length + 1, 1, 64, &flags->width);
}

static bool read_places(struct reader *reader, const char *text, unsigned *places) {
  *places = 0;
  do {
    const size_t length = strcspn(text, ",");
    int place = 0;
    if (!read_choice(reader, desc_place_words, text, length, &place))
      return false;
    *places |= 1U << place;
    text += length;
  } while (*text++);
  return true;
}

static bool read_setting(struct reader *reader, const char *word, struct desc_insn *insn) {
  const char *record = value_of(word, "record");
  const char *facility = value_of(word, "facility");
  const char *bytes = value_of(word, "bytes");
  const char *flags = value_of(word, "flags");
  const char *writes = value_of(word, "writes");
  const char *reads = value_of(word, "reads");
  if (writes)
    return read_places(reader, writes, &insn->implicit_writes);
  if (reads)
    return read_places(reader, reads, &insn->implicit_reads);
  if (bytes)
    return read_unsigned(reader, bytes, 1, MAX_INSN_BYTES, &insn->bytes);
  if (flags)
    return read_flags(reader, flags, &insn->flags);
  if (record || facility) {
    *(record ? &insn->record : &insn->facility) = keep(reader, record ? record : facility);
    return true;
  }
  const int property = find_choice(desc_property_words, word, strlen(word));
  if (property < 0)
    return READER_FAIL(
        reader,
        "'%.60s' is not NAME:TYPE, record=, bytes=, facility=, flags=, writes=, reads= or a "
        "property such as 'loads'",
        word);
  insn->properties |= 1U << property;
  return true;
}

static bool read_operands(struct reader *reader, struct words words, struct desc_insn *insn) {
  if (words.count > DESC_MAX_OPERANDS)
    return READER_FAIL(reader, "an instruction may have at most %d operands", DESC_MAX_OPERANDS);
  struct desc_operand *operands = ARENA_NEW(reader->desc->arena, struct desc_operand, words.count);
  int8_t results = 0;
  int8_t reads = 0;
  for (unsigned i = 0; i < words.count; i++) {
    char *name = words.at[i];
    char *type = strchr(name, ':');
    *type++ = '\0';
    const char role = *type;
    const bool is_written = role == '=' || role == '+';
    if (!*name)
      return READER_FAIL(reader, "operand %u has no name", i + 1);
    if (!read_type(reader, type + is_written, &operands[i].type))
      return false;
    const enum desc_operand_kind kind = operands[i].type->kind;
    const bool has_register = kind == DESC_REGISTER || kind == DESC_ADDRESS;
    if (is_written && !has_register)
      return READER_FAIL(reader, "operand '%.60s' is a number, so it cannot be written", name);
    operands[i].name = keep(reader, name);
    operands[i].result = (int8_t)(is_written ? results++ : -1);
    operands[i].read = (int8_t)(has_register && role != '=' ? reads++ : -1);
  }
  insn->operands = operands;
  insn->operand_count = words.count;
  return true;
}

bool read_insn(struct reader *reader, struct words words) {
  if (!words.count || operand_colon(words.at[0]))
    return READER_FAIL(reader, "'insn' needs a mnemonic");
  struct desc *desc = reader->desc;
  struct stored_insn *stored = ARENA_NEW(desc->arena, struct stored_insn, 1);
  struct desc_insn *insn = &stored->insn;
  unsigned place = 1;
  while (place < words.count && operand_colon(words.at[place]))
    place++;
  if (!read_operands(reader, (struct words){words.at + 1, place - 1}, insn))
    return false;
  for (; place < words.count; place++)
    if (!read_setting(reader, words.at[place], insn))
      return false;
  if (!insn->bytes)
    return READER_FAIL(reader, "'%.60s' needs its size, such as bytes=4", words.at[0]);

  struct form *form = ARENA_NEW(desc->arena, struct form, 1);
  *form = (struct form){.target = stored, .operand_count = insn->operand_count};
  insn->mnemonic = add_form(reader, words.at[0], form);
  if (!insn->record)
    insn->record = insn->mnemonic;
  insn->timing = insn->properties & DESC_LOADS ? &desc->load_timing : &desc->plain_timing;
  ARENA_APPEND(desc->arena, desc->insns, desc->insn_count) = stored;
  return insn->mnemonic != NULL;
}

int scan_insn_operand(const char **text, const struct desc_insn *insn) {
  const char *names[DESC_MAX_OPERANDS];
  for (unsigned i = 0; i < insn->operand_count; i++)
    names[i] = insn->operands[i].name;
  return scan_operand(text, names, insn->operand_count);
}

static bool retype_operand(struct reader *reader, const char *word, struct desc_insn *insn) {
  const char *colon = word;
  const int index = scan_insn_operand(&colon, insn);
  if (index < 0 || *colon != ':')
    return READER_FAIL(reader, "'%.60s' names no operand of '%s'; see 'isaopt show %s'", word,
                       insn->mnemonic, insn->mnemonic);
  /* Each instruction owns its operands, which only the public view holds constant. */
  struct desc_operand *operand = (struct desc_operand *)&insn->operands[index];
  const struct desc_type *type = NULL;
  if (!read_type(reader, colon + 1, &type))
    return false;
  if (type->kind != operand->type->kind)
    return READER_FAIL(reader, "'%.60s' is not the same kind of operand as '%s'", type->name,
                       operand->type->name);
  operand->type = type;
  return true;
}

bool apply_set(struct reader *reader, struct words words, struct desc_insn *insn) {
  for (unsigned i = 0; i < words.count; i++)
    if (!(operand_colon(words.at[i]) ? retype_operand : read_setting)(reader, words.at[i], insn))
      return false;
  return true;
}

static void read_literals(const struct reader *reader, struct words parameters, struct form *form) {
  int64_t *values = NULL;
  for (unsigned i = 0; i < parameters.count; i++) {
    const char *text = parameters.at[i];
    int64_t value = 0;
    if (!scan_number(&text, &value) || *text)
      continue;
    if (!values)
      values = ARENA_NEW(reader->desc->arena, int64_t, parameters.count);
    values[i] = value;
    form->literals |= 1U << i;
  }
  form->literal_values = values;
}

bool read_alias(struct reader *reader, struct words words) {
  const unsigned equals = find_word(words, "=");
  if (!equals || equals + 1 >= words.count)
    return READER_FAIL(reader, "write 'alias NAME OPERANDS = INSTRUCTION OPERANDS'");
  const struct words parameters = {words.at + 1, equals - 1};
  const struct words arguments = {words.at + equals + 2, words.count - equals - 2};
  if (parameters.count > DESC_MAX_OPERANDS)
    return READER_FAIL(reader, "an alias may have at most %d operands", DESC_MAX_OPERANDS);
  struct form *target = NULL;
  if (!find_forms(reader, words.at[equals + 1], &target))
    return false;
  while (target && (target->arguments || target->operand_count != arguments.count))
    target = target->next;
  if (!target)
    return reader->skips_unknown_insns ||
           READER_FAIL(reader, "'%.60s' is not an instruction with %u operands",
                       words.at[equals + 1], arguments.count);

  struct formula *formulas = ARENA_NEW(reader->desc->arena, struct formula, arguments.count + 1);
  for (unsigned i = 0; i < arguments.count; i++)
    if (!formula_parse(arguments.at[i], (const char *const *)parameters.at, parameters.count,
                       &formulas[i]))
      return READER_FAIL(reader, "'%.60s' is not a sum of numbers and the alias's operands",
                         arguments.at[i]);
  struct form *form = ARENA_NEW(reader->desc->arena, struct form, 1);
  *form = (struct form){
      .target = target->target, .operand_count = parameters.count, .arguments = formulas};
  read_literals(reader, parameters, form);
  return add_form(reader, words.at[0], form) != NULL;
}

bool read_remove(struct reader *reader, struct words words) {
  if (!words.count)
    return READER_FAIL(reader, "'remove' names no instruction");
  for (unsigned i = 0; i < words.count; i++) {
    struct form *forms = NULL;
    if (!find_forms(reader, words.at[i], &forms))
      return false;
    /* A removed alias leads to an instruction that is not there. */
    struct stored_insn *nothing = &reader->desc->nothing;
    for (struct form *form = forms; form; form = form->next) {
      if (form->arguments)
        form->target = nothing;
      form->target->is_removed = true;
    }
  }
  return true;
}
