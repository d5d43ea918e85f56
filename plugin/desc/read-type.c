/* Operand types: register classes, and ranges such as u6, s14*4, 0..7, s20(x,b) and label:s16*2. */
#include "desc/reader.h"

#include "support/arena.h"
#include "support/bits.h"

enum { MAX_FIELD_BITS = 48, MAX_SCALE = 4096 };

static bool scan_bounds(const char **text, struct desc_type *type) {
  const char sign = lower_case(**text);
  if (sign != 's' && sign != 'u') {
    if (!scan_number(text, &type->min) || strncmp(*text, "..", 2) != 0)
      return false;
    *text += 2;
    const int64_t limit = (int64_t)single_bit(MAX_FIELD_BITS);
    return scan_number(text, &type->max) && -limit <= type->min && type->min <= type->max &&
           type->max <= limit;
  }
  int64_t bits = 0;
  ++*text;
  if (!scan_number(text, &bits) || bits < 1 || bits > MAX_FIELD_BITS)
    return false;
  type->max = (int64_t)low_mask(sign == 's' ? bits - 1 : bits);
  type->min = sign == 's' ? -type->max - 1 : 0;
  return true;
}

static bool parse_range(const char *text, struct desc_type *type) {
  static const char label[] = "label:";
  *type = (struct desc_type){.kind = DESC_IMMEDIATE};
  if (same_letters(label, text, strlen(label))) {
    type->kind = DESC_LABEL;
    text += strlen(label);
  }
  int64_t scale = 1;
  if (!scan_bounds(&text, type))
    return false;
  if (*text == '*') {
    text++;
    if (!scan_number(&text, &scale) || scale < 1 || scale > MAX_SCALE)
      return false;
  }
  type->scale = scale;
  type->min *= scale;
  type->max *= scale;
  if (!*text || type->kind == DESC_LABEL)
    return !*text;
  type->kind = DESC_ADDRESS;
  type->parts = same_word(text, "(b)") ? 1 : 2;
  return type->parts == 1 || same_word(text, "(x,b)") || same_word(text, "(l,b)");
}

static const struct desc_type *keep_type(struct desc *desc, const char *name,
                                         struct desc_type type) {
  struct symbol *symbol = desc_intern(desc, name);
  struct desc_type *kept = ARENA_NEW(desc->arena, struct desc_type, 1);
  *kept = type;
  kept->name = symbol->name;
  return symbol->type = kept;
}

bool read_type(struct reader *reader, const char *text, const struct desc_type **type) {
  const struct symbol *symbol = desc_symbol(reader->desc, text, strlen(text));
  if (symbol && symbol->type) {
    *type = symbol->type;
    return true;
  }
  struct desc_type range;
  if (!parse_range(text, &range))
    return READER_FAIL(reader,
                       "'%.60s' is neither a declared register class nor a range such as u6, "
                       "s14*4, 0..7 or s16(b), of at most %d bits",
                       text, MAX_FIELD_BITS);
  *type = keep_type(reader->desc, text, range);
  return true;
}

bool read_registers(struct reader *reader, struct words words) {
  const struct desc_type any_register = {.kind = DESC_REGISTER, .max = INT64_MAX, .scale = 1};
  for (unsigned i = 0; i < words.count; i++) {
    struct desc_type range;
    if (parse_range(words.at[i], &range))
      return READER_FAIL(reader, "'%.60s' is a range, not a register class", words.at[i]);
    keep_type(reader->desc, words.at[i], any_register);
  }
  return true;
}
