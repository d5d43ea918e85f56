#include "desc/formula.h"

#include "desc/line.h"
#include "support/bits.h"

enum { LARGEST_FACTOR = INT16_MAX };

static size_t name_length(const char *text) {
  size_t length = 0;
  while ((lower_case(text[length]) >= 'a' && lower_case(text[length]) <= 'z') ||
         is_digit(text[length]) || text[length] == '_')
    length++;
  return length;
}

int scan_operand(const char **text, const char *const *names, unsigned name_count) {
  const char *at = *text;
  if (*at == '$') {
    int64_t place = 0;
    at++;
    if (!scan_number(&at, &place) || place < 1 || place > name_count)
      return -1;
    *text = at;
    return (int)place - 1;
  }
  const size_t length = name_length(at);
  for (unsigned i = 0; length && i < name_count; i++) {
    if (same_letters(names[i], at, length)) {
      *text += length;
      return (int)i;
    }
  }
  return -1;
}

static bool add_operand(const char **text, int64_t scale, const char *const *names,
                        unsigned name_count, struct formula *formula) {
  const int operand = scan_operand(text, names, name_count);
  if (operand < 0 || formula->term_count == FORMULA_MAX_TERMS)
    return false;
  formula->operands[formula->term_count] = operand;
  formula->scales[formula->term_count++] = (int16_t)scale;
  return true;
}

static bool scan_factor(const char **text, int64_t *factor) {
  return scan_number(text, factor) && *factor >= 0 && *factor <= LARGEST_FACTOR;
}

static bool add_term(const char **text, const char *const *names, unsigned name_count,
                     struct formula *formula) {
  const int sign = **text == '-' ? -1 : 1;
  *text += **text == '-' || **text == '+';
  int64_t factor = 1;
  if (is_digit(**text)) {
    if (!scan_factor(text, &factor))
      return false;
    if (**text != '*') {
      formula->constant += (int32_t)(sign * factor);
      return true;
    }
    ++*text;
  }
  return add_operand(text, sign * factor, names, name_count, formula);
}

static bool parse_call(const char *text, const char *open, const char *const *names,
                       unsigned name_count, struct formula *formula) {
  static const char *const functions[] = {
      [FORMULA_BASE] = "base", [FORMULA_MASK_BEGIN] = "begin", [FORMULA_MASK_END] = "end"};
  for (unsigned i = FORMULA_BASE; i < COUNT_OF(functions); i++)
    if (same_letters(functions[i], text, open - text))
      formula->function = i;
  open++;
  return formula->function != FORMULA_SUM && add_operand(&open, 1, names, name_count, formula) &&
         strcmp(open, ")") == 0;
}

bool formula_parse(const char *text, const char *const *names, unsigned name_count,
                   struct formula *formula) {
  *formula = (struct formula){0};
  const char *open = strchr(text, '(');
  if (open)
    return parse_call(text, open, names, name_count, formula);
  do {
    if (!add_term(&text, names, name_count, formula))
      return false;
  } while (*text == '+' || *text == '-');
  if (*text == '%') {
    int64_t modulus = 0;
    text++;
    if (!scan_factor(&text, &modulus) || !modulus)
      return false;
    formula->modulus = modulus;
  }
  return !*text;
}
