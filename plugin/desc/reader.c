/* Hands each statement to its reader, and holds the small steps that they share. */
#include "desc/reader.h"

#include "support/bits.h"

#include <stdio.h>

enum { MAX_ENTRIES = 40000, MAX_FORMS = 32, MAX_APPLICATIONS = 200000 };

struct statement {
  const char *keyword;
  bool (*read)(struct reader *reader, struct words words);
  bool (*apply)(struct reader *reader, struct words words, struct desc_insn *insn);
};

static const struct statement statements[] = {
    {"insn", read_insn, NULL},
    {"alias", read_alias, NULL},
    {"timing", NULL, apply_timing},
    {"meaning", NULL, apply_meaning},
    {"set", NULL, apply_set},
    {"unit", read_unit, NULL},
    {"registers", read_registers, NULL},
    {"pipeline", read_pipeline, NULL},
    {"bypasses", read_bypasses, NULL},
    {"fuse", read_fuse, NULL},
    {"remove", read_remove, NULL},
};

/* A statement that takes `for`, kept while further lines name its instructions. */
struct pending {
  const struct statement *statement;
  struct words words;
  size_t work; /* Words applied in this file, which is bounded as its size is. */
};

const char *value_of(const char *word, const char *key) {
  for (; *key; word++, key++)
    if (lower_case(*word) != *key)
      return NULL;
  return *word == '=' ? word + 1 : NULL;
}

unsigned find_word(struct words words, const char *word) {
  unsigned place = 0;
  while (place < words.count && !same_word(words.at[place], word))
    place++;
  return place;
}

int find_choice(const char *const *choices, const char *text, size_t length) {
  for (int i = 0; choices[i]; i++)
    if (same_letters(choices[i], text, length))
      return i;
  return -1;
}

bool read_choice(struct reader *reader, const char *const *choices, const char *text, size_t length,
                 int *choice) {
  *choice = find_choice(choices, text, length);
  if (*choice >= 0)
    return true;
  char list[300] = "";
  size_t used = 0;
  for (int i = 0; choices[i] && used < sizeof list; i++)
    used += snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "", choices[i]);
  return READER_FAIL(reader, "'%.*s' is not one of: %s", length < 60 ? (int)length : 60, text,
                     list);
}

bool read_number(struct reader *reader, const char *text, size_t length, int min, int max,
                 int *value) {
  const char *end = text;
  int64_t number = 0;
  if (!scan_number(&end, &number) || end != text + length || number < min || number > max ||
      (number < 0) != (*text == '-'))
    return READER_FAIL(reader, "'%.*s' is not a number from %d to %d",
                       length < 60 ? (int)length : 60, text, min, max);
  *value = (int)number;
  return true;
}

bool read_unsigned(struct reader *reader, const char *text, int min, int max, unsigned *value) {
  int number = 0;
  if (!read_number(reader, text, strlen(text), min, max, &number))
    return false;
  *value = number;
  return true;
}

const char *add_form(struct reader *reader, const char *mnemonic, struct form *form) {
  struct symbol *symbol = desc_intern(reader->desc, mnemonic);
  struct form **last = &symbol->forms;
  unsigned count = 0;
  for (; *last; last = &(*last)->next)
    count++;
  if (count == MAX_FORMS) {
    scanner_report(&reader->scanner, "a mnemonic may have at most %d forms", MAX_FORMS);
    return NULL;
  }
  *last = form;
  return symbol->name;
}

bool find_forms(struct reader *reader, const char *mnemonic, struct form **forms) {
  const struct symbol *symbol = desc_symbol(reader->desc, mnemonic, strlen(mnemonic));
  *forms = symbol ? symbol->forms : NULL;
  return *forms || reader->skips_unknown_insns ||
         READER_FAIL(reader, "'%.60s' is not an instruction of %s", mnemonic, reader->desc->isa);
}

static bool apply_to_mnemonic(struct reader *reader, struct pending *pending,
                              const char *mnemonic) {
  struct form *forms = NULL;
  if (!find_forms(reader, mnemonic, &forms))
    return false;
  bool applied = false;
  for (const struct form *form = forms; form; form = form->next) {
    if (form->arguments)
      continue;
    pending->work += pending->words.count + 1;
    if (pending->work > MAX_APPLICATIONS)
      return READER_FAIL(reader, "a file may make at most %d settings", MAX_APPLICATIONS);
    if (!pending->statement->apply(reader, pending->words, &form->target->insn))
      return false;
    applied = true;
  }
  return applied || !forms || reader->skips_unknown_insns ||
         READER_FAIL(reader, "'%.60s' is an alias; name its instruction, '%s'", mnemonic,
                     forms->target->insn.mnemonic);
}

static bool read_for(struct reader *reader, struct pending *pending, struct words mnemonics) {
  if (!pending->statement)
    return READER_FAIL(reader, "'for' must follow 'timing', 'meaning' or 'set'");
  if (!mnemonics.count)
    return READER_FAIL(reader, "'for' names no instruction");
  for (unsigned i = 0; i < mnemonics.count; i++)
    if (!apply_to_mnemonic(reader, pending, mnemonics.at[i]))
      return false;
  return true;
}

static struct words words_after(struct words words, unsigned place) {
  return (struct words){words.at + place + 1, words.count - place - 1};
}

/* Sets `*awaits_for` if the statement has yet to name an instruction. */
static bool read_statement(struct reader *reader, struct pending *pending, struct words line,
                           bool *awaits_for) {
  const struct statement *statement = statements;
  while (!same_word(statement->keyword, line.at[0]))
    if (++statement == statements + COUNT_OF(statements))
      return READER_FAIL(reader, "'%.60s' is not a statement; isaopt(1) lists them", line.at[0]);
  const struct words words = words_after(line, 0);
  pending->statement = NULL;
  if (statement->read)
    return statement->read(reader, words);
  const unsigned split = find_word(words, "for");
  pending->statement = statement;
  pending->words = (struct words){words.at, split};
  reader->timing_before = NULL;
  *awaits_for = split == words.count;
  return *awaits_for || read_for(reader, pending, words_after(words, split));
}

bool read_statements(struct reader *reader, bool *saw_end) {
  struct line lines[2]; /* One of them holds the pending statement's words. */
  struct line *line = &lines[0];
  struct pending pending = {0};
  bool awaits_for = false;
  while (scanner_next(&reader->scanner, line)) {
    const struct words words = {line->words, line->count};
    if (words.count && same_word(words.at[0], "for")) {
      awaits_for = false;
      if (!read_for(reader, &pending, words_after(words, 0)))
        return false;
      continue;
    }
    /* An edited copy may have lost the only line that followed a statement. */
    if (awaits_for && reader->requires_for)
      return READER_FAIL(reader, "the '%s' before this point needs 'for' and its instructions",
                         pending.statement->keyword);
    awaits_for = false;
    if (!words.count)
      return true;
    if (words.count == 1 && same_word(words.at[0], "end")) {
      *saw_end = true;
      continue;
    }
    if (!read_statement(reader, &pending, words, &awaits_for))
      return false;
    if (reader->desc->symbol_count + reader->desc->insn_count > MAX_ENTRIES)
      return READER_FAIL(reader, "a description may hold at most %d names and instructions",
                         MAX_ENTRIES);
    line = &lines[line == &lines[0]];
  }
  return false;
}
