#include "desc/line.h"

#include <stdarg.h>
#include <stdio.h>

struct scanner scanner_start(const struct desc_text *text, struct desc_error *error) {
  static const char byte_order_mark[] = {'\xef', '\xbb', '\xbf'};
  struct scanner scanner = {text->name, text->bytes, text->bytes + text->size, 0, error};
  if (text->size >= sizeof byte_order_mark &&
      memcmp(text->bytes, byte_order_mark, sizeof byte_order_mark) == 0)
    scanner.at += sizeof byte_order_mark;
  return scanner;
}

void scanner_report(const struct scanner *scanner, const char *format, ...) {
  char cause[400];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  snprintf(scanner->error->message, sizeof scanner->error->message, "%.600s:%u: %s", scanner->name,
           scanner->line_number ? scanner->line_number : 1, cause);
}

static bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

static bool is_visible(char letter) { return letter > ' ' && letter <= '~'; }

static void skip_to_next_line(struct scanner *scanner, const char *at) {
  while (at < scanner->end && !ends_line(*at))
    at++;
  if (scanner->end - at >= 2 && at[0] == '\r' && at[1] == '\n')
    at++;
  scanner->at = at < scanner->end ? at + 1 : at;
}

static bool split_line(struct scanner *scanner, struct line *line) {
  const char *at = scanner->at;
  const char *const stop = scanner->end - at > MAX_LINE_BYTES ? at + MAX_LINE_BYTES : scanner->end;
  char *out = line->storage;
  while (at < stop && !ends_line(*at) && *at != '#') {
    if (*at == ' ' || *at == '\t') {
      at++;
      continue;
    }
    if (!is_visible(*at))
      return SCANNER_FAIL(scanner,
                          "byte 0x%02x is not printable ASCII, so it may stand only in a comment",
                          (unsigned char)*at);
    if (line->count == MAX_WORDS)
      return SCANNER_FAIL(scanner, "a line may hold at most %d words", MAX_WORDS);
    line->words[line->count++] = out;
    while (at < stop && is_visible(*at) && *at != '#')
      *out++ = *at++;
    *out++ = '\0';
  }
  if (at < scanner->end && !ends_line(*at) && *at != '#')
    return SCANNER_FAIL(scanner, "a line may hold at most %d bytes", MAX_LINE_BYTES);
  skip_to_next_line(scanner, at);
  return true;
}

bool scanner_next(struct scanner *scanner, struct line *line) {
  line->count = 0;
  while (!line->count && scanner->at < scanner->end) {
    scanner->line_number++;
    if (!split_line(scanner, line))
      return false;
  }
  return true;
}

static unsigned digit_value(char letter) {
  letter = lower_case(letter);
  if (is_digit(letter))
    return letter - '0';
  return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : 16;
}

bool scan_number(const char **text, int64_t *value) {
  const char *at = *text;
  const bool is_negative = *at == '-';
  at += is_negative;
  unsigned radix = 10;
  if (at[0] == '0' && lower_case(at[1]) == 'x') {
    radix = 16;
    at += 2;
  }
  if (digit_value(*at) >= radix)
    return false;
  uint64_t magnitude = 0;
  for (; digit_value(*at) < radix; at++)
    if (__builtin_mul_overflow(magnitude, radix, &magnitude) ||
        __builtin_add_overflow(magnitude, digit_value(*at), &magnitude))
      return false;
  *value = (int64_t)(is_negative ? -magnitude : magnitude);
  *text = at;
  return true;
}
