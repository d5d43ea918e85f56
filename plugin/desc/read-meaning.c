/* The statement `meaning`. */
#include "desc/reader.h"

#include "desc/words.h"
#include "support/arena.h"
#include "support/bits.h"

enum key {
  KEY_WIDTH,
  KEY_TO,
  KEY_WRITTEN,
  KEY_A,
  KEY_B,
  KEY_BEGIN,
  KEY_END,
  KEY_COMBINE,
  KEY_WHEN
};

static const char *const keys[] = {"width", "to",  "written", "a",    "b",
                                   "begin", "end", "combine", "when", NULL};

enum { MAX_MEANINGS = 8 };

/* OPERAND or `memory`, then perhaps :uN or :sN, then perhaps <<N. */
static bool scan_source(const char **text, const struct desc_insn *insn, struct desc_term *term) {
  static const char memory[] = "memory";
  if (same_letters(memory, *text, strlen(memory))) {
    term->operand = DESC_MEMORY;
    *text += strlen(memory);
  } else if ((term->operand = scan_insn_operand(text, insn)) < 0) {
    return false;
  }
  int64_t number = 0;
  if (**text == ':') {
    const char sign = lower_case((*text)[1]);
    if (sign != 's' && sign != 'u')
      return false;
    *text += 2;
    if (!scan_number(text, &number) || number < 1 || number > 64)
      return false;
    term->bits = number;
    term->is_signed = sign == 's';
  }
  if (strncmp(*text, "<<", 2) != 0)
    return true;
  *text += 2;
  if (!scan_number(text, &number) || number < 0 || number > 62)
    return false;
  term->scale *= (int64_t)single_bit(number);
  return true;
}

/* NUMBER, SOURCE, NUMBER+SOURCE or NUMBER-SOURCE. */
static bool parse_term(const char *text, const struct desc_insn *insn, struct desc_term *term) {
  *term = (struct desc_term){.operand = DESC_NO_OPERAND, .bits = 64, .scale = 1};
  if (scan_number(&text, &term->constant)) {
    if (*text != '+' && *text != '-')
      return !*text;
    term->scale = *text++ == '-' ? -1 : 1;
  }
  return scan_source(&text, insn, term) && !*text;
}

static bool scan_mask(const char **text, char before, uint64_t *mask) {
  int64_t value = 0;
  if (**text != before)
    return false;
  ++*text;
  const bool is_number = scan_number(text, &value);
  *mask = (uint64_t)value;
  return is_number;
}

/* OPERAND&MASK=VALUE */
static bool parse_when(const char *text, const struct desc_insn *insn,
                       struct desc_meaning *meaning) {
  meaning->when.operand = scan_insn_operand(&text, insn);
  return meaning->when.operand >= 0 && scan_mask(&text, '&', &meaning->when.mask) &&
         scan_mask(&text, '=', &meaning->when.value) && !*text &&
         !(meaning->when.value & ~meaning->when.mask);
}

/* `equals` points at the sign before the value. */
static bool parse_value(enum key key, const char *equals, const struct desc_insn *insn,
                        struct desc_meaning *meaning) {
  const char *text = equals + 1;
  switch (key) {
  case KEY_TO:
    meaning->destination = scan_insn_operand(&text, insn);
    return meaning->destination >= 0 && !*text && insn->operands[meaning->destination].result >= 0;
  case KEY_WRITTEN:
    return scan_mask(&equals, '=', &meaning->written) && !*equals && meaning->written;
  case KEY_A:
    return parse_term(text, insn, &meaning->a);
  case KEY_B:
    return parse_term(text, insn, &meaning->b);
  case KEY_BEGIN:
    return parse_term(text, insn, &meaning->begin);
  case KEY_END:
    return parse_term(text, insn, &meaning->end);
  default:
    return parse_when(text, insn, meaning);
  }
}

static bool read_field(struct reader *reader, const char *word, const struct desc_insn *insn,
                       struct desc_meaning *meaning, unsigned *seen) {
  const size_t length = strcspn(word, "=");
  int key = 0;
  if (!read_choice(reader, keys, word, length, &key))
    return false;
  if (!word[length])
    return READER_FAIL(reader, "'%s' needs '=' and a value", word);
  *seen |= 1U << key;
  const char *value = word + length + 1;
  if (key == KEY_WIDTH)
    return read_unsigned(reader, value, 1, 64, &meaning->width);
  if (key == KEY_COMBINE) {
    int combine = 0;
    const bool is_known = read_choice(reader, desc_combine_words, value, strlen(value), &combine);
    meaning->combine = combine;
    return is_known;
  }
  return parse_value(key, word + length, insn, meaning) ||
         READER_FAIL(reader, "'%.60s' is malformed, or does not suit the operands of '%s'", word,
                     insn->mnemonic);
}

static unsigned required_keys(enum desc_operation operation) {
  return 1U << KEY_A | (desc_is_binary(operation) ? 1U << KEY_B : 0) |
         (operation == DESC_OP_COMPARE ? 0 : 1U << KEY_TO);
}

/* One with `when` joins the others that have it; one without replaces them all. */
static bool attach(struct reader *reader, struct desc_meaning *meaning, struct desc_insn *insn) {
  if (meaning->when.mask && insn->meaning && insn->meaning->when.mask)
    meaning->next = insn->meaning;
  insn->meaning = meaning;
  unsigned count = 0;
  for (const struct desc_meaning *each = meaning; each; each = each->next)
    count++;
  return count <= MAX_MEANINGS ||
         READER_FAIL(reader, "an instruction may have at most %d meanings", MAX_MEANINGS);
}

bool apply_meaning(struct reader *reader, struct words words, struct desc_insn *insn) {
  int operation = 0;
  const char *name = words.count ? words.at[0] : "";
  if (!read_choice(reader, desc_operation_words, name, strlen(name), &operation))
    return false;
  const struct desc_term zero = {.operand = DESC_NO_OPERAND, .bits = 64, .scale = 1};
  struct desc_meaning *meaning = ARENA_NEW(reader->desc->arena, struct desc_meaning, 1);
  *meaning = (struct desc_meaning){.operation = operation,
                                   .width = 64,
                                   .destination = DESC_NO_OPERAND,
                                   .written = UINT64_MAX,
                                   .a = zero,
                                   .b = zero,
                                   .begin = zero,
                                   .end = zero};
  meaning->end.constant = 63;
  unsigned seen = 0;
  for (unsigned i = 1; i < words.count; i++)
    if (!read_field(reader, words.at[i], insn, meaning, &seen))
      return false;
  const unsigned missing = required_keys(operation) & ~seen;
  if (missing)
    return READER_FAIL(reader, "'%s' needs %s=", name, keys[trailing_zeros(missing)]);
  if (operation == DESC_OP_ROTATE && meaning->width != 32 && meaning->width != 64)
    return READER_FAIL(reader, "a rotate's width is 32 or 64");
  return attach(reader, meaning, insn);
}
